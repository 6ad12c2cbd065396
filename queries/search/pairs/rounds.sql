{# The pairs of several rounds, numbered. #}
{% for counts in rounds %}
{{ 'UNION ALL' if not loop.first }}
SELECT {{ sql.row_key(counts) }} * {{ loop.length }} + {{ loop.index0 }} AS id, parent, sibling, n FROM {{ counts }}
{% endfor %}
