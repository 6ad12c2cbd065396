{# Values as positions on a line. Where a type has a smallest step, that is the unit, and cut points fall on one. #}
{% macro position(value, type, places) %}
    {%- if not type.family.is_number -%}
        {{ sql.double(sql.since_epoch(value, type)) }}{{ ' / 86400000000' if type.family.name == 'DATE' }}
    {%- elif places -%}
        round({{ sql.double(value) }} * 1e{{ places }})
    {%- else -%}
        {{ sql.double(value) }}
    {%- endif -%}
{% endmacro %}

{# The first value at or past a position. #}
{% macro value_at(position, type, places) %}
    {%- if not type.family.is_number -%}
        {{ sql.at_epoch('CAST(ceil(%s) AS BIGINT)%s' % (position, ' * 86400000000' if type.family.name == 'DATE' else ''), type) }}
    {%- elif places -%}
        CAST(ceil({{ position }}) / 1e{{ places }} AS {{ type.sql }})
    {%- else -%}
        CAST({{ 'ceil(%s)' % position if type.family.name == 'INTEGER' else position }} AS {{ type.sql }})
    {%- endif -%}
{% endmacro %}
