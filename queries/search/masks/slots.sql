{# A mask is the columns m0, m1, ... of 63 bits each, and a node's slot is its bit in them. #}
{% macro gather(slot, index, words) %}
    {%- if words == 1 -%}
        bit_or({{ sql.bit(slot) }})
    {%- else -%}
        bit_or(CASE WHEN {{ sql.quotient(slot, 63) }} = {{ index }} THEN {{ sql.bit(slot ~ ' % 63') }} ELSE 0 END)
    {%- endif -%}
{% endmacro %}

{# The columns `word` and `one_bit` that `holds` needs. #}
{% macro locate(slot) %}{{ sql.quotient(slot, 63) }} AS word, {{ sql.bit(slot ~ ' % 63') }} AS one_bit{% endmacro %}

{% macro holds(words) %}
    {%- if words == 1 -%}
        (m0 & one_bit) <> 0
    {%- else -%}
        (CASE word {% for index in range(words) %}WHEN {{ index }} THEN m{{ index }} {% endfor %}END & one_bit) <> 0
    {%- endif -%}
{% endmacro %}
