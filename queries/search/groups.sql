{# How one search counts a comparison's test group too, so that each set has an n_test beside its n.

   Baskets are renumbered so that those of the test group are odd. Each kernel then tells the groups apart for next
   to nothing:

       pairs      count the odd baskets beside all of them
       masks      a test basket weighs 2^31 + 1, so a weight of 2 * 2^31 + 5 is five baskets, two of them odd
       bitmaps    the test group's tids start far above the others, so each word is of one group #}
{% set TEST_WEIGHT = 2 ** 31 %}
{% set FIRST_TEST_WORD = 2 ** 24 %}

{# The occurrences, or their lists, with the baskets' new numbers. `column` is item or items. #}
{% macro renumbered(occurrences, column, baskets) %}
SELECT numbers.number AS basket, occurrences.{{ column }}
FROM {{ occurrences }} AS occurrences
JOIN (
    SELECT basket, 2 * CAST(row_number() OVER (ORDER BY basket ASC) AS BIGINT) + CASE WHEN is_test THEN 1 ELSE 0 END AS number
    FROM {{ baskets }} AS baskets
) AS numbers ON numbers.basket = occurrences.basket
{% endmacro %}

{# The roots, with n_test. #}
{% macro roots(roots, occurrences) %}
SELECT roots.*, coalesce(counts.n_test, 0) AS n_test
FROM {{ roots }} AS roots
LEFT JOIN (
    SELECT item, count(*) AS n_test FROM {{ occurrences }} AS occurrences WHERE (basket & 1) = 1 GROUP BY item
) AS counts ON counts.item = roots.item
{% endmacro %}

{# Expressions. A basket's weight in a mask's database, and the two counts that a sum of weights holds. #}
{% macro weight(basket, by_group) %}{{ '(1 + (%s & 1) * %d)' % (basket, TEST_WEIGHT) if by_group else 1 }}{% endmacro %}
{% macro unpacked(total) %}{{ total }} % {{ TEST_WEIGHT }} AS n, {{ sql.quotient(total, TEST_WEIGHT) }} AS n_test{% endmacro %}

{# A basket's tid among its parent's, of which there are `rows` in all. #}
{% macro tid(rows) %}{{ sql.place_among('parent * 2 + (basket & 1)', 'basket', rows) }} + (basket & 1) * {{ 63 * FIRST_TEST_WORD }}{% endmacro %}
{# 1 if a run of so many words is of the test group, and otherwise 0. #}
{% macro of_test(run, words) %}CAST({{ run }} >= {{ FIRST_TEST_WORD // words }} AS INTEGER){% endmacro %}
