{# A compiled script. Its last statement reads the `result` or, without one, runs the SQL around the MINE. #}
{% import 'scripts/%s.sql' % dialect as script %}
-- Compiled by minesql for {{ dialect }}, from:
--
{% for line in statement %}
--     {{ line }}
{% endfor %}
--
{% if has_types %}
-- The data may change, but not the types of its columns.
{% else %}
-- No database was asked for types. A column that isn't CAST is taken to be no list and no enum, and is checked.
{% endif %}

-- What an earlier run may have left.
{% for step in steps %}
{{ script.drop(step.table) }};
{% endfor %}
{% for step in steps %}

-- {{ step.name }}
{{ script.create(step.table, step.sql, step.table in numbered, step.table == result) | trim }};
{% endfor %}

{% if not result %}
{{ outer }};

{% endif %}
{% for step in steps if step.table != result %}
{{ script.drop(step.table) }};
{% endfor %}
{% if result %}

{{ script.read(result) }};
{% endif %}
