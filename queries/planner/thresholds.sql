{# One row per partition to mine, with the least count that a pattern needs in it. #}
{% macro least_n(floor) %}
    {%- if floor.parts is defined -%}
        {{ 'greatest' if floor.all_hold else 'least' }}(
            {%- for part in floor.parts %}{{ reachable(part) }}{{ ', ' if not loop.last }}{% endfor -%}
        )
    {%- elif not floor.is_share -%}
        {{ ('floor(%s) + 1' if floor.strict else 'ceil(%s)') % sql.double(write(floor.value)) }}
    {%- else -%}
        {#- The product may round either way, so the comparison that HAVING makes has the last word. -#}
        {%- set bound = sql.double(write(floor.value)) -%}
        {%- set near = 'floor(%s * n_total)' % bound -%}
        {{ near }} + CASE WHEN {{ near }} / n_total {{ '>' if floor.strict else '>=' }} {{ bound }} THEN 0 ELSE 1 END
    {%- endif -%}
{% endmacro %}
{# No pattern passes a NULL threshold. #}
{% macro reachable(floor) %}coalesce({{ least_n(floor) }}, n_total + 1){% endmacro %}
SELECT
    part,
    n_total,
    CAST(least(greatest({{ reachable(floor) if floor else 1 }}, 1), n_total + 1) AS BIGINT) AS min_n
FROM {{ parts }} AS patterns
WHERE n_total > 0
{% for condition in conditions %}
    AND ({{ write(condition.tree) }})
{% endfor %}
