{# A set of items as a list of their numbers. Every coding has `members`, `decode` and `order_key`; a coding of
   sets has the rest too. Lists are sorted only by `canonical`, and only then are equal sets equal. #}
{% set is_word = false %}
{% macro members(set) %}{{ set }}{% endmacro %}
{% macro decode(set, items) %}{{ sql.decode(set, items) }}{% endmacro %}
{% macro order_key(set) %}{{ set }}{% endmacro %}

{% macro empty() %}{{ sql.empty_list('INTEGER') }}{% endmacro %}
{% macro single(item) %}{{ sql.list(item) }}{% endmacro %}
{% macro gather(item) %}{{ sql.collect(item) }}{% endmacro %}
{% macro has(set, item) %}{{ sql.contains(set, item) }}{% endmacro %}
{% macro union(left, right) %}{{ sql.concat(left, right) }}{% endmacro %}
{% macro without(set, item) %}{{ sql.filter(set, 'member <> ' ~ item) }}{% endmacro %}
{% macro above(set, item) %}{{ sql.filter(set, 'member > ' ~ item) }}{% endmacro %}
{% macro canonical(set) %}{{ sql.sort(set) }}{% endmacro %}
{% macro size(set) %}{{ sql.length(set) }}{% endmacro %}
{% macro from_list(list) %}{{ list }}{% endmacro %}
