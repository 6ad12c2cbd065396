{# The values, numbered from 1, with running sums. If there are too many, neighbours that share both a slice of the
   range and a slice of the values count as one. #}
{% set so_far = 'OVER (PARTITION BY part ORDER BY above ASC ROWS BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW)' %}
WITH scaled AS (
    SELECT
        *,
        (spot - min(spot) OVER (PARTITION BY part))
            / nullif(max(spot) OVER (PARTITION BY part) - min(spot) OVER (PARTITION BY part), 0) AS share
    FROM {{ values }}
), grouped AS (
    SELECT
        part,
        CASE WHEN min(place) > 1 THEN min(below) END AS below,
        min(value) AS above,
        {{ sql.double('sum(weight)') }} / min(total) AS mass,
        sum(weight * share) / min(total) AS moment
    FROM scaled
    GROUP BY
        part,
        CASE WHEN different <= {{ most }} THEN place ELSE floor((place - 1) * {{ most // 2 }}e0 / different) END,
        floor(share * {{ most // 2 }})
)
SELECT
    part,
    below,
    above,
    count(*) {{ so_far }} AS place,
    count(*) OVER (PARTITION BY part) AS last_place,
    sum(mass) {{ so_far }} AS mass,
    sum(moment) {{ so_far }} AS moment
FROM grouped
