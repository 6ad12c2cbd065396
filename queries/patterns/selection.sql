{# From the patterns that were found to the result: HAVING, RETURNING, ORDER BY and LIMIT.

   A pattern's lists are `*_coded`: item numbers, which become labels only where an expression reads them. Costly
   columns come from steps of their own, which join on the key `pattern`. Each condition is applied as soon as its
   columns are there, so HAVING lift > 2 AND p_value < 0.01 runs:

       with_partitions -> keyed (lift > 2) -> the steps for p_value -> extended -> result (p_value < 0.01)

   A `scan` has the `patterns` to read, the `conditions` to apply, and the `items` if their labels are read. #}

{% macro _from(scan) %}
FROM {{ scan.patterns }} AS patterns
{% if scan.items %}
CROSS JOIN {{ sql.labels(scan.items) }} AS labels
{% endif %}
{% for condition in scan.conditions %}
{{ 'WHERE' if loop.first else '    AND' }} ({{ condition }})
{% endfor %}
{% endmacro %}

{# One row per pattern, with its partition's `keys` and n_total. #}
{% macro with_partitions(keys, patterns, parts) %}
SELECT found.*, parts.n_total{% for key in keys %}, parts.{{ key }}{% endfor %}

FROM {{ patterns }} AS found
JOIN {{ parts }} AS parts ON parts.part = found.part
{% endmacro %}

{# The patterns that pass the conditions so far, each with a key for further columns to join on. #}
{% macro keyed(scan, has_key) %}
SELECT patterns.*{{ ', row_number() OVER (%s) AS pattern' % sql.any_order if not has_key }}
{{ _from(scan) }}
{% endmacro %}

{# One row per pattern, with the aggregates over its items. #}
{% macro item_aggregates(patterns, members, side, items, aggregates) %}
SELECT
{% for name, aggregate in aggregates.items() %}
    {{ aggregate }} AS {{ name }},
{% endfor %}
    pattern
FROM (
    SELECT pattern, member, place{{ ', %s AS item_side' % side if side }}
    FROM {{ sql.members(patterns, '*' if side else 'pattern', members) }} AS members
) AS members
JOIN {{ items }} AS items ON items.item = members.member
GROUP BY pattern
{% endmacro %}

{# The patterns, with the `columns` of `values`. One that isn't there gets NULLs. #}
{% macro extended(patterns, values, columns) %}
SELECT patterns.*{% for column in columns %}, added.{{ column }}{% endfor %}

FROM {{ patterns }} AS patterns
LEFT JOIN {{ values }} AS added ON added.pattern = patterns.pattern
{% endmacro %}

{# The first patterns of each partition. #}
{% macro limited(scan, order, limit) %}
SELECT *
FROM (
    SELECT patterns.*, row_number() OVER (PARTITION BY patterns.part ORDER BY {{ order | join(', ') }}) AS result_rank
    {{ _from(scan) }}
) AS ranked
WHERE result_rank <= {{ limit }}
{% endmacro %}

{# The result. It is sorted on item numbers, which are in the order of their labels. #}
{% macro result(scan, outputs, order, limit) %}
SELECT
{% for name, value in outputs.items() %}
    {{ value }} AS {{ name | name }}{{ ',' if not loop.last }}
{% endfor %}
{{ _from(scan) -}}
ORDER BY {{ order | join(', ') }}
{% if limit is not none %}
LIMIT {{ limit }}
{% endif %}
{% endmacro %}

{# A large result, with the labels and measures that its sort didn't carry. It needs an engine on which a table of one
   row beside a scan leaves its order alone. #}
{% macro finished(result, outputs, items, pieces) %}
SELECT
{% for name, value in outputs.items() %}
    {{ value }} AS {{ name | name }}{{ ',' if not loop.last }}
{% endfor %}
FROM {{ result }} AS patterns
CROSS JOIN {{ pieces.relation() if pieces else sql.labels(items) }} AS labels
{% endmacro %}
