{# One row per saved pattern and item in it. `side` numbers the lists, and `place` the elements of a sequence.
   A list without items gives a NULL label. #}
{% set label = sql.text('member') if type.family.name == 'TEXT' else 'member' %}
{% set numbered = '(SELECT rowid AS saved, %s FROM %s)' % (saved.lists | join(', '), rows) %}
{% for list in saved.lists %}
{{ 'UNION ALL' if not loop.first }}
    {% if saved.kind.is_sequential %}
SELECT saved, {{ loop.index }} AS side, place, {{ label }} AS label
FROM {{ sql.nested_members(numbered, 'saved', list, type) }} AS members
    {% else %}
SELECT saved, {{ loop.index }} AS side, 1 AS place, {{ label }} AS label
FROM (SELECT rowid AS saved, {{ sql.unnest(list) }} AS member FROM {{ rows }}) AS members
    {% endif %}
UNION ALL
SELECT rowid, {{ loop.index }}, 1, NULL
FROM {{ rows }}
WHERE coalesce({{ sql.nested_length(list) if saved.kind.is_sequential else sql.length(list) }}, 0) = 0
{% endfor %}
