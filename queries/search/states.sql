{# The columns by which a pattern carries what its conditions test, such as the sum of its items' prices.
   In each, `a` is the parent and `b` has the item that is added. Every column ends in a comma. #}

{# A pattern's states, once it has the item. #}
{% macro stepped(pruning) -%}
{% for name, state in pruning.states.items() %}{{ state.step }} AS {{ name }}, {% endfor %}
{%- endmacro %}

{# A set's states, and its last item's features, which its earlier siblings will add. #}
{% macro of_set(pruning) -%}
{% for feature in pruning.features %}b.{{ feature }}, {% endfor %}{{ stepped(pruning) }}
{%- endmacro %}

{# A sequence's states, the most that it could still gain, and whether it holds an `anchor`. #}
{% macro of_sequence(pruning, anchor) -%}
{{ stepped(pruning) }}
{%- for name in (pruning.tails if pruning.branch_tests else ()) %}b.{{ name }}, {% endfor %}
{{- 'a.is_anchored OR b.is_anchor AS is_anchored,' if anchor }}
{%- endmacro %}
