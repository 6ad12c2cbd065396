{# One row per source row and value in it. `input` tells which expression gave the value. #}
SELECT *
FROM (
{% for column, is_list in inputs %}
    {{ 'UNION ALL ' if not loop.first }}SELECT {{ (('part', 'basket') + carried) | join(', ') }}, {{ loop.index0 }} AS input, {{ sql.unnest(column) if is_list else column }} AS value
    FROM {{ rows }} AS placed
{% endfor %}
) AS stacked
WHERE value IS NOT NULL
