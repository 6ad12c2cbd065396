{# Frequent sets as patterns, and the baskets that support a pattern of any kind.

   The search gives sets as part, items, size, n, with `items` in a coding from queries/codings/. From the baskets
   1: ab, 2: ab and 3: a, the set {a, b} has size 2, n 2 and baskets [1, 2]. #}

{# The same sets, as lists of item numbers. #}
{% macro as_lists(sets, coding, by_group=false) %}
SELECT part, {{ coding.members('items') }} AS items, size, n{{ ', n_test' if by_group }} FROM {{ sets }} AS sets
{% endmacro %}

{# One row per itemset. #}
{% macro patterns(sets, by_group=false) %}
SELECT part, items AS items_coded, size, n{{ ', n_test' if by_group }} FROM {{ sets }} AS sets
{% endmacro %}

{# One row per pattern, with its items as a list of their numbers. #}
{% macro item_lists(patterns, coding) %}
SELECT pattern, {{ coding.members('items_coded') }} AS items FROM {{ patterns }}
{% endmacro %}

{# One row per pattern, with the keys of its `supporting` baskets (pattern, basket). The list may be empty. #}
{% macro baskets(patterns, supporting, baskets) %}
SELECT patterns.pattern, coalesce(gathered.baskets, {{ sql.any_empty_list }}) AS baskets
FROM {{ patterns }} AS patterns
LEFT JOIN (
    SELECT supporting.pattern, {{ sql.collect_in_order('baskets.basket_key', 'baskets.basket_key') }} AS baskets
    FROM {{ supporting }} AS supporting
    JOIN {{ baskets }} AS baskets ON baskets.basket = supporting.basket
    GROUP BY supporting.pattern
) AS gathered ON gathered.pattern = patterns.pattern
{% endmacro %}
