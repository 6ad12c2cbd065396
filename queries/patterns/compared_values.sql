{# VALUE with COMPARE: what a pattern is worth in each group, and how much of the change is its own.

   The rest is a group's total less the pattern's value. Had the pattern grown as the rest did, it would have no
   unexpected_difference.

                   control  test
       pattern     100      180      value_difference is 80
       the rest    900      990      which grew by a tenth, so unexpected_difference is 180 - 110 = 70

   `values` have a `key`, a basket and a value, in the units of items/values.sql. `baskets` say which are in the test group. #}
{% from 'items/values.sql' import shown %}

{# One row per key, with the sum of its values in each group. #}
{% macro sums(values, key, baskets) %}
SELECT
    valued.{{ key }},
    sum(CASE WHEN is_test THEN value ELSE 0 END) AS test,
    sum(CASE WHEN is_test THEN 0 ELSE value END) AS control
FROM {{ values }} AS valued
JOIN {{ sql.lookup(baskets, 'basket', 'is_test') }} AS baskets ON baskets.basket = valued.basket
GROUP BY valued.{{ key }}
{% endmacro %}

{# One row per pattern, with the four columns. #}
{% macro columns(patterns, of_patterns, of_partitions, unit) %}
SELECT
    pattern,
    {{ shown('test', unit) }} AS value_test,
    {{ shown('control', unit) }} AS value_control,
    {{ shown('test - control', unit) }} AS value_difference,
    ({{ sql.double(shown('test', unit)) }} * rest_control - {{ sql.double(shown('control', unit)) }} * rest_test)
        / nullif(rest_control, 0) AS unexpected_difference
FROM (
    SELECT
{% for group in ['test', 'control'] %}
        coalesce(own.{{ group }}, 0) AS {{ group }},
        {{ sql.double('whole.%s - coalesce(own.%s, 0)' % (group, group)) }} AS rest_{{ group }},
{% endfor %}
        patterns.pattern
    FROM {{ patterns }} AS patterns
    LEFT JOIN {{ of_patterns }} AS own ON own.pattern = patterns.pattern
    JOIN {{ of_partitions }} AS whole ON whole.part = patterns.part
) AS sums
{% endmacro %}

{# For a top-k, one row per partition: no condition bounds its values. #}
{% macro no_floors(parts) %}
SELECT part, {{ sql.double('NULL') }} AS min_value FROM {{ parts }}
{% endmacro %}

{# The values, negated in one group, so that a pattern's sum is its value_difference times `sign`. #}
{% macro signed(values, key, baskets, sign) %}
SELECT valued.{{ key }}, valued.basket, CASE WHEN {{ 'NOT ' if sign < 0 }}is_test THEN value ELSE -value END AS value
FROM {{ values }} AS valued
JOIN {{ sql.lookup(baskets, 'basket', 'is_test') }} AS baskets ON baskets.basket = valued.basket
{% endmacro %}

{# One row per set that the search of either sign found. #}
{% macro united(found) %}
{% for sets in found %}
{{ 'UNION ' if not loop.first }}SELECT part, items, size, n FROM {{ sets }} AS sets
{% endfor %}
{% endmacro %}

{# One row per partition, with the lower of the counts that the signs imply. #}
{% macro least_thresholds(thresholds) %}
SELECT part, n_total, min(min_n) AS min_n
FROM (
{% for table in thresholds %}
    {{ 'UNION ALL ' if not loop.first }}SELECT part, n_total, min_n FROM {{ table }}
{% endfor %}
) AS thresholds
GROUP BY part, n_total
{% endmacro %}

{# One row per pattern, with the number that ranks it. #}
{% macro ranks(patterns, signs) %}
SELECT pattern, {{ 'abs(value_difference)' if signs | length > 1 else '%d * value_difference' % signs[0] }} AS value_rank
FROM {{ patterns }}
{% endmacro %}
