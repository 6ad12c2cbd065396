{# A sequence as a list of its items' numbers, with JOINS added to each that isn't the first of its element.
   So <{1, 2} {3}> is [1, 2 + JOINS, 3], and lists of equal size sort as their elements do. #}
{% set JOINS = 2 ** 30 %}
{% set is_word = false %}
{% macro members(steps) %}{{ sql.transform(steps, 'member %% %d' % JOINS) }}{% endmacro %}
{% macro decode(steps, items) -%}
(CASE
    WHEN {{ sql.length(sql.filter(steps, 'member >= %d' % JOINS)) }} = 0
        THEN {{ sql.nest_each(sql.decode(steps, items)) }}
    ELSE {{ sql.nest(sql.decode(members(steps), items), starts(steps)) }}
END)
{%- endmacro %}
{% macro order_key(steps) %}{{ steps }}{% endmacro %}

{# The places where elements start. #}
{% macro starts(steps) %}{{ sql.places(steps, 'member < %d' % JOINS) }}{% endmacro %}
