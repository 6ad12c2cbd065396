{# Looks ahead of the search in utility.sql, so that one with too many patterns is refused at once.

   A basket of 40 items at 10 each is worth 400 alone. Under total_value >= 100 it can lose any of its 30 cheapest,
   which already makes 2^30 sets. Where no one basket shows it, a sample of the branches is grown. #}

{# The most items that one basket could lose and still reach the threshold alone, of those with `least` or more. #}
{% macro spare_items(roots, lists, limits, least) %}
WITH surplus AS (
    SELECT class, basket, max({{ sql.double('value') }} + remaining - needed) AS surplus
    FROM {{ lists }} AS lists
    JOIN {{ roots }} AS roots ON roots.id = lists.node
    JOIN {{ limits }} AS limits ON limits.part = roots.part
    WHERE later + 1 >= {{ least }} AND min_n <= 1 AND {{ sql.double('value') }} + remaining >= needed
    GROUP BY class, basket
),
cheapest_first AS (
    SELECT
        surplus.*,
        sum({{ sql.double('own') }}) OVER (PARTITION BY lists.class, lists.basket ORDER BY own ASC ROWS UNBOUNDED PRECEDING) AS lost
    FROM {{ lists }} AS lists
    JOIN surplus ON surplus.class = lists.class AND surplus.basket = lists.basket
    WHERE own >= 0
)
SELECT coalesce(max(spare), 0)
FROM (SELECT count(*) AS spare FROM cheapest_first WHERE lost <= surplus GROUP BY class, basket) AS baskets
{% endmacro %}

{# One in so many of the branches, at random. #}
{% macro sample(branches, one_in, seed) %}
SELECT * FROM {{ branches }} WHERE {{ sql.hash('id * 10007 + %d' % seed) }} % {{ one_in }} = 0
{% endmacro %}
