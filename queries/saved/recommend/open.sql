{# One row per basket that still has room, with how many items it has been given. #}
SELECT held.basket, {{ 'coalesce(given.picked, 0)' if picks else 0 }} AS picked
FROM (SELECT DISTINCT basket FROM {{ occurrences }}) AS held
{% if picks %}
LEFT JOIN (
    SELECT basket, max(rank) AS picked
    FROM ({% include 'saved/recommend/all_picks.sql' %}) AS picks
    GROUP BY basket
) AS given ON given.basket = held.basket
WHERE coalesce(given.picked, 0) < {{ count }}
{% endif %}
