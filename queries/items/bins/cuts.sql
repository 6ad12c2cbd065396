{# One row per cut point: the shortest number or time near the ideal one that parts the values in the same place. #}
{% from 'items/bins/scale.sql' import position %}
{% macro short(cut) %}
        WHEN {{ cut }} > below AND {{ cut }} <= above
            AND (slack IS NULL OR abs({{ position(cut, type, none) }} - {{ position('ideal', type, none) }}) <= slack) THEN {{ cut }}
{% endmacro %}
SELECT DISTINCT
    part,
{% if type.family.name == 'FLOAT' %}
    CASE
    {% for digits in range(13) %}
{{ short('floor(ideal * 1e%d + 0.5) / 1e%d' % (digits, digits)) }}{{ short('floor(ideal * 1e%d) / 1e%d' % (digits, digits)) }}
    {%- endfor %}
        ELSE ideal
    END AS value
{% elif type.family.name.startswith('TIMESTAMP') %}
    CASE
    {% for unit in ['day', 'hour', 'minute', 'second'] %}
{{ short("CAST(date_trunc('%s', ideal) AS %s)" % (unit, type.sql)) }}
    {%- endfor %}
        ELSE ideal
    END AS value
{% else %}
    ideal AS value
{% endif %}
FROM {{ chosen }} AS chosen
