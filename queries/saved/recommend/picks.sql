{# One row per basket and item that this wave gives it. A basket passes over only the items that it holds or
   has been given, which bounds how far down an antecedent's choices it can need to go. #}
WITH offered AS (
    SELECT
        holders.basket,
        {{ sql.unnest(sql.slice('wave.choices', 1, 'basket_size - %s + %d' % (sql.length('wave.items'), count))) }}
            AS choice
    FROM {{ holders }} AS holders
    JOIN {{ wave }} AS wave ON wave.pattern = holders.pattern
),
best AS (
    SELECT basket, CAST(choice & {{ stride - 1 }} AS INTEGER) AS item, min(choice) AS choice
    FROM offered
    GROUP BY 1, 2
),
ranked AS (
    SELECT best.*, row_number() OVER (PARTITION BY best.basket ORDER BY choice ASC) AS turn
    FROM best
    WHERE TRUE
{% for had in [occurrences] + earlier %}
        AND NOT EXISTS (SELECT 1 FROM {{ had }} AS had WHERE had.basket = best.basket AND had.item = best.item)
{% endfor %}
)
SELECT
    ranked.basket,
    CAST(baskets.picked + turn AS INTEGER) AS rank,
    item,
    {{ sql.quotient('choice', stride) }} AS offer
FROM ranked
JOIN {{ baskets }} AS baskets ON baskets.basket = ranked.basket
WHERE baskets.picked + turn <= {{ count }}
