{# The strategy `partition` (Savasere, Omiecinski and Navathe): mine slices of the baskets, then recount.

   A set with n >= 10 has n >= 5 in at least one of two slices, so the union of the slices' results misses none. #}

{# Each slice's share of the threshold, rounded up. #}
{% macro thresholds(slices, thresholds) %}
SELECT part, n_total, {{ sql.quotient('min_n + %d' % (slices - 1), slices) }} AS min_n FROM {{ thresholds }}
{% endmacro %}

{# The occurrences in one slice of the baskets. #}
{% macro occurrences(occurrences, slices, index) %}
SELECT basket, item FROM {{ occurrences }} WHERE {{ sql.hash('basket') }} % {{ slices }} = {{ index }}
{% endmacro %}

{# The sets that the second pass found to be frequent in all the baskets. #}
{% macro frequent(counts, items, thresholds) %}
SELECT items.part, counts.items, {{ sql.length('counts.items') }} AS size, counts.n
FROM {{ counts }} AS counts
JOIN {{ items }} AS items ON items.item = {{ sql.element('counts.items', 1) }}
JOIN {{ thresholds }} AS thresholds ON thresholds.part = items.part
WHERE counts.n >= thresholds.min_n
{% endmacro %}
