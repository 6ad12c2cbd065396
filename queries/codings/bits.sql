{# A set of items as one word, when there are `count` items and that is at most 63. Item 1 has the highest bit,
   so of 4 items {1, 3} is 1010. lists.sql says what each macro means. #}
{% set is_word = true %}
{% macro members(set, count) -%}
{{ sql.filter(sql.list(range(1, count + 1) | join(', ')), '(%s & %s) <> 0' % (set, single('member', count))) }}
{%- endmacro %}
{% macro decode(set, items, count) %}{{ sql.decode(members(set, count), items) }}{% endmacro %}
{# The set's place in a walk that visits each list before those that it begins. #}
{% macro order_key(set) %}({{ sql.popcount(set) }} - ({{ set }} | ({{ set }} - 1))){% endmacro %}

{% macro empty() %}CAST(0 AS BIGINT){% endmacro %}
{% macro single(item, count) %}{{ sql.bit('%d - %s' % (count, item)) }}{% endmacro %}
{% macro gather(item, count) %}bit_or({{ single(item, count) }}){% endmacro %}
{% macro has(set, item, count) %}(({{ set }} & {{ single(item, count) }}) <> 0){% endmacro %}
{% macro union(left, right) %}({{ left }} | {{ right }}){% endmacro %}
{% macro without(set, item, count) %}({{ set }} - {{ single(item, count) }}){% endmacro %}
{% macro above(set, item, count) %}({{ set }} & ({{ single(item, count) }} - 1)){% endmacro %}
{% macro canonical(set) %}{{ set }}{% endmacro %}
{% macro size(set) %}{{ sql.popcount(set) }}{% endmacro %}
{% macro from_list(list, count) %}{{ sql.bit_or_of(list, single('member', count)) }}{% endmacro %}
