{# Looks ahead of a search by growing a sample of its patterns. A pattern's `weight` is how many it stands for.

   If one in 100 of a level's patterns are drawn, each weighs 100. If they have 3,000 frequent extensions, the next
   level has about 300,000. #}

{# About one in so many of the items' patterns. #}
{% macro some_items(singles, one_in) %}
SELECT * FROM {{ singles }} WHERE {{ sql.hash('pattern') }} % {{ one_in }} = 0
{% endmacro %}

{# The patterns, each with its parent's weight in the `sample` that they grew from. #}
{% macro weighted(patterns, sample) %}
SELECT patterns.*, {{ 'parents.drawn_weight' if sample else sql.double(1) }} AS weight
FROM {{ patterns }} AS patterns
{% if sample %}
JOIN {{ sample }} AS parents ON parents.pattern = patterns.parent
{% endif %}
{% endmacro %}

{# About `size` of the patterns, each with a `drawn_weight` that makes up for those left out. Half the draws go by
   weight alone. The others favour patterns far above their threshold, from which far more may grow. #}
{% macro sample(weighted, thresholds, size, seed) %}
SELECT drawn.*, weight / chance AS drawn_weight
FROM (
    SELECT
        scored.*,
        least(1, {{ size // 2 }} * (weight / sum(weight) OVER () + promise / sum(promise) OVER ())) AS chance
    FROM (
        SELECT weighted.*, weight * power({{ sql.double('n') }} / greatest(thresholds.min_n, 1), 3) AS promise
        FROM {{ weighted }} AS weighted
        JOIN {{ thresholds }} AS thresholds ON thresholds.part = weighted.part
    ) AS scored
) AS drawn
WHERE {{ sql.hash('(CAST(pattern AS BIGINT) * 64 + size) * 8 + %d' % seed) }} < chance * {{ 2 ** 40 }}
{% endmacro %}

{# How many patterns they stand for. #}
{% macro total(weighted) %}
SELECT sum(weight) FROM {{ weighted }} AS weighted
{% endmacro %}
