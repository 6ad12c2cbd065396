{# A set of items, when there are `count` of them and at most 63, as one word. Item 1 has the highest bit.
   See lists.sql. #}
{% set is_word = true %}
{% macro members(set) -%}
{{ sql.filter(sql.list(range(1, count + 1) | join(', ')), '(%s & %s) <> 0' % (set, single('member'))) }}
{%- endmacro %}
{% macro decode(set, items) %}{{ sql.decode(members(set), items) }}{% endmacro %}
{# The set's place in a walk that visits each list before those that it begins. #}
{% macro order_key(set) %}({{ sql.popcount(set) }} - ({{ set }} | ({{ set }} - 1))){% endmacro %}

{% macro empty() %}CAST(0 AS BIGINT){% endmacro %}
{% macro single(item) %}{{ sql.bit('%d - %s' % (count, item)) }}{% endmacro %}
{% macro gather(item) %}bit_or({{ single(item) }}){% endmacro %}
{% macro has(set, item) %}(({{ set }} & {{ single(item) }}) <> 0){% endmacro %}
{% macro union(left, right) %}({{ left }} | {{ right }}){% endmacro %}
{% macro without(set, item) %}({{ set }} - {{ single(item) }}){% endmacro %}
{% macro above(set, item) %}({{ set }} & ({{ single(item) }} - 1)){% endmacro %}
{% macro canonical(set) %}{{ set }}{% endmacro %}
{% macro size(set) %}{{ sql.popcount(set) }}{% endmacro %}
{% macro outline(set) %}{{ set }}{% endmacro %}
{% macro from_list(list) %}{{ sql.bit_or_of(list, single('member')) }}{% endmacro %}
