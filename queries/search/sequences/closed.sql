{# Closed and maximal sequences, from all the frequent ones.

   If <a c> and <a b c> both have n 5, the first isn't closed. It is found among the second's subsequences. #}
{% from 'codings/steps.sql' import JOINS %}

{# The patterns that no frequent pattern of one more item contains or, if asked, contains with the same count. #}
{% macro unextended(patterns, subsequences, same_count) %}
SELECT patterns.*
FROM {{ patterns }} AS patterns
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ subsequences }} AS subsequences
    JOIN {{ patterns }} AS longer ON longer.pattern = subsequences.pattern
    WHERE subsequences.steps = patterns.steps{{ ' AND longer.n = patterns.n' if same_count }}
)
{% endmacro %}

{# The patterns as data: one row per item of each, with its element's position as the time. #}
{% macro pattern_events(patterns) %}
SELECT
    pattern AS basket,
    member % {{ JOINS }} AS item,
    count(CASE WHEN member < {{ JOINS }} THEN 1 END) OVER (PARTITION BY pattern ORDER BY place ASC) AS time
FROM {{ sql.members(patterns, 'pattern', 'steps') }} AS members
{% endmacro %}

{# The patterns that no other one contains or, if asked, contains with the same count. #}
{% macro uncontained(patterns, supporting, same_count) %}
SELECT patterns.*
FROM {{ patterns }} AS patterns
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ supporting }} AS supporting
    JOIN {{ patterns }} AS longer ON longer.pattern = supporting.basket
    WHERE supporting.pattern = patterns.pattern AND supporting.basket <> supporting.pattern
{% if same_count %}
        AND longer.n = patterns.n
{% endif %}
)
{% endmacro %}
