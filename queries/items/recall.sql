{# Saved patterns on other data. Their labels are text, but they are matched by the values that the text stands for.

   A label such as kg=2 was printed by the session that mined it. Here the column may hold doubles and print 2.0, or
   hold times in another zone. The data's item then takes the saved label, so its count and pattern_id are right.

   A bin's label holds its bounds: kg=[2.5,inf) takes the kg 3 and 4, with or without the saved cut points. #}

{% macro _texts(rows) %}
(VALUES
{% for row in rows %}
    ({% for text in row %}{{ sql.text('NULL') if text is none else text | text }}{{ ', ' if not loop.last }}{% endfor %}){{ ',' if not loop.last }}
{% endfor %}
)
{%- endmacro %}

{# The different labels of the saved patterns. #}
{% macro labels(labelled) %}
SELECT DISTINCT label FROM {{ labelled }} AS labelled WHERE label IS NOT NULL
{% endmacro %}

{# One row per text that equals a value in a column of `seen`: the text, and that value as it prints here.
   A float counts as the number that it prints as. #}
{% macro spellings(texts, seen, column, type) %}
SELECT DISTINCT listed.saved, {{ sql.label('seen.value') }} AS own
FROM (SELECT {{ column }} AS value FROM {{ seen }} AS given) AS seen
JOIN {{ _texts(texts | batch(1)) }} AS listed (saved)
    ON CAST(listed.saved AS {{ type.sql }}) = {{ sql.double(sql.text('seen.value')) if type.family.name == 'FLOAT' else 'seen.value' }}
{% endmacro %}

{# One row per saved cut point or kept value: part, value. Each of `rows` has a partition's keys and a value.
   Without keys, it is in every partition. #}
{% macro fitted_values(rows, parts, keys, type) %}
SELECT parts.part, {{ 'saved.value' if type.family.name == 'TEXT' else 'CAST(saved.value AS %s)' % type.sql }} AS value
FROM {{ parts }} AS parts
JOIN {{ _texts(rows or [[none]]) }} AS saved ({{ (keys + ['value']) | join(', ') }}) ON saved.value IS NOT NULL
{% for key in keys %}
    AND {{ sql.same('saved.' ~ key, sql.label('parts.' ~ key)) }}
{% endfor %}
{% endmacro %}

{# One row per partition and bin or range that a saved pattern needs in it, with its bounds as text and as values.
   Each of `intervals` has a label, the interval in it, and its two bounds. #}
{% macro intervals(intervals, wanted, type) %}
SELECT
    wanted.part,
    saved.*,
    CAST(saved.item_lower AS {{ type.sql }}) AS lowest,
    CAST(saved.item_upper AS {{ type.sql }}) AS beyond
FROM {{ _texts(intervals) }} AS saved (label, item_value, item_lower, item_upper)
JOIN (SELECT DISTINCT part, label FROM {{ wanted }} AS asked) AS wanted ON wanted.label = saved.label
{% endmacro %}

{# One row per cut point: part, value. They are the bounds of the intervals, and any others that are known. #}
{% macro cuts(intervals, known) %}
SELECT part, lowest AS value FROM {{ intervals }} WHERE lowest IS NOT NULL
UNION
SELECT part, beyond FROM {{ intervals }} WHERE beyond IS NOT NULL
{% if known %}
UNION
SELECT part, value FROM {{ known }} AS known
{% endif %}
{% endmacro %}

{# One row per item, as a run of bins: the saved intervals, and the other `runs`. #}
{% macro runs(intervals, bins, runs) %}
WITH saved AS (
    SELECT saved.part, opening.bin AS first_bin, closing.bin AS last_bin, saved.item_lower, saved.item_upper, item_value, label
    FROM {{ intervals }} AS saved
    JOIN {{ bins }} AS opening ON opening.part = saved.part AND {{ sql.same('opening.lowest', 'saved.lowest') }}
    JOIN {{ bins }} AS closing ON closing.part = saved.part AND {{ sql.same('closing.beyond', 'saved.beyond') }}
)
SELECT * FROM saved
UNION ALL
SELECT part, first_bin, last_bin, item_lower, item_upper, item_value, label
FROM {{ runs }} AS runs
WHERE NOT EXISTS (
    SELECT 1 FROM saved WHERE saved.part = runs.part AND saved.first_bin = runs.first_bin AND saved.last_bin = runs.last_bin
)
{% endmacro %}

{# The `columns` of a relation, with the saved label for each that it prints otherwise in its columns `labels`. #}
{% macro renamed(relation, columns, labels, renaming) %}
WITH renaming AS (SELECT * FROM {{ _texts(renaming) }} AS listed (own, saved))
SELECT
{% for column in columns %}
    given.{{ column }},
{% endfor %}
{% for label in labels %}
    coalesce(as_{{ label }}.saved, given.{{ label }}) AS {{ label }}{{ ',' if not loop.last }}
{% endfor %}
FROM {{ relation }} AS given
{% for label in labels %}
LEFT JOIN renaming AS as_{{ label }} ON as_{{ label }}.own = given.{{ label }}
{% endfor %}
{% endmacro %}
