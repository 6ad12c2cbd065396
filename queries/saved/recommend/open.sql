{# One row per basket that still has room, with how many items it holds and how many it has been given. #}
SELECT held.basket, held.size, {{ 'coalesce(given.picked, 0)' if picks else 0 }} AS picked
FROM (SELECT basket, count(*) AS size FROM {{ occurrences }} GROUP BY basket) AS held
{% if picks %}
LEFT JOIN (
    SELECT basket, max(rank) AS picked
    FROM ({% include 'saved/recommend/all_picks.sql' %}) AS picks
    GROUP BY basket
) AS given ON given.basket = held.basket
WHERE coalesce(given.picked, 0) < {{ count }}
{% endif %}
