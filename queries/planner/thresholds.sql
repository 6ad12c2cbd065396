{# One row per partition to mine, with the least count that a pattern needs in it. #}
{% macro least_n(floor) %}
    {%- if floor.parts is defined -%}
        {{ 'greatest' if floor.all_hold else 'least' }}(
            {%- for part in floor.parts %}{{ least_n(part) }}{{ ', ' if not loop.last }}{% endfor -%}
        )
    {%- else -%}
        {#- The product may round either way, so the comparison that HAVING makes has the last word. -#}
        {%- set bound = sql.double(write(floor.value)) -%}
        {%- set scale = 'n_total' if floor.is_share else '1' -%}
        {%- set near = 'floor(least(greatest(%s, 0), 1e15) * %s)' % (bound, scale) -%}
        {{ near }} + CASE WHEN {{ near }} / {{ scale }} {{ '>' if floor.strict else '>=' }} {{ bound }} THEN 0 ELSE 1 END
    {%- endif -%}
{% endmacro %}
SELECT
    part,
    n_total,
    CAST(least(greatest({{ least_n(floor) if floor else 1 }}, 1), n_total + 1) AS BIGINT) AS min_n
FROM {{ parts }} AS patterns
WHERE n_total > 0
{% for condition in conditions %}
    AND ({{ write(condition.tree) }})
{% endfor %}
