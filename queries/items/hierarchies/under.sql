{# One row per value and item that it gives: its own, and each of its ancestors. #}
{% from 'items/forms/shared.sql' import item %}
{% set node = sql.text('value') if as_text else 'value' %}
{% set written = sql.text('given.node') %}
WITH seen AS (
    SELECT part, value, {{ node }} AS node, count(*) AS mentions
    FROM {{ mentions }} AS mentions
    GROUP BY part, value
)
SELECT
    given.part,
    given.value,
    given.mentions,
    given.node,
    {{ item('%s || %s' % (prefix | text, written) if prefix else 'given.node', name | text, written, 'coalesce(levels.depth, 1)') }}
FROM (
    SELECT part, value, mentions, node FROM seen
    UNION ALL
    SELECT seen.part, seen.value, seen.mentions, closure.ancestor AS node
    FROM seen
    JOIN {{ closure }} AS closure ON closure.node = seen.node
) AS given
LEFT JOIN (SELECT node, max(depth) AS depth FROM {{ depths }} GROUP BY node) AS levels ON levels.node = given.node
