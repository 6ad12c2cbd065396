{# The first conditional databases: one row per node and distinct mask, with its number of baskets. #}
{% import 'search/masks/slots.sql' as slots %}
WITH baskets AS (
    SELECT
{% for index in range(words) %}
        {{ slots.gather('slot', index, words) }} AS m{{ index }},
{% endfor %}
        node
    FROM {{ members }} AS members
    GROUP BY node, basket
)
SELECT node{% for index in range(words) %}, m{{ index }}{% endfor %}, count(*) AS weight
FROM baskets
GROUP BY node{% for index in range(words) %}, m{{ index }}{% endfor %}
