{# A time as an exact number. A float counts as the decimal that it prints as, so 0.4 is 0.3 after 0.1. #}
{% macro ticks(time, type) %}
    {%- if type.family.name == 'INTEGER' -%}
        CAST({{ time }} AS BIGINT)
    {%- elif type.family.is_number -%}
        CAST({{ sql.text(time) }} AS DECIMAL(38, 18))
    {%- else -%}
        {{ sql.since_epoch(time, type) }}
    {%- endif -%}
{% endmacro %}
