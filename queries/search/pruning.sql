{# Applies the planner's tests, and drops the items and baskets that can be in no result.

   Under SUM(price) >= 10, a basket whose items cost 7 in all holds no result, so it goes. Its items are then
   counted again, and some may turn rare. A tail is the most that a set of items could add to a pattern. #}

{# The rows that may still lead to a result. #}
{% macro passing(relation, tests) %}
SELECT *
FROM {{ relation }} AS tested
WHERE {{ tests | map(attribute='sql') | join('\n    AND ') }}
{% endmacro %}

{# How many rows each test rejects. #}
{% macro rejections(tests, relation) %}
SELECT
{% for test in tests %}
    count(CASE WHEN {{ test.sql }} THEN NULL ELSE 1 END){{ ',' if not loop.last }}
{% endfor %}
FROM {{ relation }} AS tested
{% endmacro %}

{# The items that may be in a result. #}
{% macro viable_items(features, items) %}
SELECT {{ (['item', 'part', 'n'] + features | list) | join(', ') }}
FROM {{ items }} AS items
{% endmacro %}

{# One row per basket, with the most that its items could add to a pattern. #}
{% macro basket_summaries(occurrences, items, thresholds, tails) %}
SELECT summaries.*, thresholds.n_total
FROM (
    SELECT
{% for name, aggregate in tails.items() %}
        {{ aggregate }} AS {{ name }},
{% endfor %}
        min(items.part) AS part,
        occurrences.basket
    FROM {{ occurrences }} AS occurrences
    JOIN {{ items }} AS items ON items.item = occurrences.item
    GROUP BY occurrences.basket
) AS summaries
JOIN {{ thresholds }} AS thresholds ON thresholds.part = summaries.part
{% endmacro %}

{# Those of the `rows`, be they occurrences or lists, that are of baskets which could hold a result. #}
{% macro kept_baskets(rows, baskets) %}
SELECT * FROM {{ rows }} WHERE basket IN (SELECT basket FROM {{ baskets }} AS baskets)
{% endmacro %}

{# The items, counted in the baskets that are left. #}
{% macro recounted_items(occurrences, items, features, is_timed) %}
SELECT items.item, items.part, counts.n{% for feature in features %}, items.{{ feature }}{% endfor %}

FROM {{ items }} AS items
JOIN (
    SELECT item, count({{ 'DISTINCT basket' if is_timed else '*' }}) AS n
    FROM {{ occurrences }} AS occurrences
    GROUP BY item
) AS counts ON counts.item = items.item
{% endmacro %}
