{# The cuts of equal-width bins, each with the values on both sides and how far it may move to become shorter.
   Twelve digits of the range are kept, so that a third of the way from 0.1 to 0.7 is 0.3. #}
{% from 'items/bins/scale.sql' import value_at %}
{% set spot = 'lowest + (highest - lowest) * (number + 1) / %d' % count %}
WITH extents AS (
    SELECT
        part,
        min(spot) AS lowest,
        max(spot) AS highest,
        power(1e1, least(greatest(12 - floor(log10(nullif(max(spot) - min(spot), 0))), 0), 300)) AS fineness
    FROM {{ values }}
    GROUP BY part
    HAVING max(spot) > min(spot)
), ideals AS (
    SELECT
        part,
        {{ value_at('round((%s) * fineness) / fineness' % spot if type.family.name == 'FLOAT' else spot, type, places) }} AS ideal,
        (highest - lowest) / {{ 20 * count }} AS slack
    FROM extents
    CROSS JOIN {{ sql.numbers(count - 1) }} AS numbers
)
SELECT ideals.part, seen.below, seen.value AS above, ideals.ideal, ideals.slack
FROM ideals
JOIN {{ values }} AS seen ON seen.part = ideals.part AND seen.below < ideals.ideal AND ideals.ideal <= seen.value
