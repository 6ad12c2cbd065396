{# Finds given sequences in the data, whatever their counts.

   They are matched together, an item at a time, and those that start alike share that work: <a b c> and <a b d> both
   go on from the prefix <a b>. #}
{% from 'codings/steps.sql' import JOINS %}

{# One row per pattern and item in it. #}
{% macro steps(patterns) %}
SELECT
    pattern AS given,
    place,
    CAST(member % {{ JOINS }} AS INTEGER) AS item,
    CASE WHEN member < {{ JOINS }} THEN 0 ELSE 1 END AS joins,
    place = size AS is_whole
FROM {{ sql.members(patterns, 'pattern, %s AS size' % sql.length('steps'), 'steps') }} AS members
{% endmacro %}

{# The items that some pattern holds. #}
{% macro items(items, steps) %}
SELECT item, part FROM {{ items }} WHERE item IN (SELECT item FROM {{ steps }})
{% endmacro %}

{# The size of the longest pattern. #}
{% macro longest(steps) %}
SELECT coalesce(max(place), 1) FROM {{ steps }}
{% endmacro %}

{# One row per given pattern of at least this size. `prefix` is the same for those that agree so far. #}
{% macro paths(shorter, steps, size) %}
SELECT
    steps.given,
{% if shorter %}
    CAST(dense_rank() OVER (ORDER BY shorter.prefix ASC, steps.item ASC, steps.joins ASC) AS INTEGER) AS prefix,
    shorter.prefix AS parent,
{% else %}
    steps.item AS prefix,
    0 AS parent,
{% endif %}
    steps.item,
    steps.joins,
    steps.is_whole
FROM {{ steps }} AS steps
{% if shorter %}
JOIN {{ shorter }} AS shorter ON shorter.given = steps.given
{% endif %}
WHERE steps.place = {{ size }}
{% endmacro %}

{# As candidates, the prefixes that are whole patterns, or those that go on. #}
{% macro prefixes(paths, whole) %}
SELECT DISTINCT prefix AS pattern, parent, item, joins
FROM {{ paths }}
WHERE {{ 'NOT ' if not whole }}is_whole
{% endmacro %}

{# One row per given pattern of this size, with its count. #}
{% macro counts(paths, counts, events) %}
SELECT paths.given AS pattern, CAST(coalesce(counts.n, 0) AS BIGINT) AS n
FROM {{ paths }} AS paths
{% if counts %}
LEFT JOIN {{ counts }} AS counts ON counts.pattern = paths.prefix
{% else %}
LEFT JOIN (SELECT item, count(DISTINCT sequence) AS n FROM {{ events.table }} GROUP BY item) AS counts
    ON counts.item = paths.prefix
{% endif %}
WHERE paths.is_whole
{% endmacro %}

{# One row per given pattern of this size and basket that holds it. #}
{% macro supporting(paths, supporting, events) %}
SELECT paths.given AS pattern, sequences.basket
FROM {{ paths }} AS paths
JOIN {{ supporting or '(SELECT DISTINCT item AS pattern, sequence FROM %s)' % events.table }} AS supporting
    ON supporting.pattern = paths.prefix
JOIN {{ events.sequences }} AS sequences ON sequences.sequence = supporting.sequence
WHERE paths.is_whole
{% endmacro %}
