{# Each node's conditional database: its parent's rows that hold it, cut to its candidates and merged. #}
{% import 'search/masks/slots.sql' as slots %}
WITH tails AS (
    SELECT
{% for index in range(words) %}
        {{ slots.gather('slot', index, words) }} AS t{{ index }},
{% endfor %}
        parent AS id
    FROM {{ candidates.table }}
    GROUP BY parent
),
growing AS (
    SELECT tails.*, nodes.parent, {{ slots.locate('nodes.slot') }}
    FROM {{ candidates.nodes }} AS nodes
    JOIN tails ON tails.id = nodes.id
)
SELECT
    growing.id AS node,
{% for index in range(words) %}
    m{{ index }} & t{{ index }} AS m{{ index }},
{% endfor %}
    CAST(sum(weight) AS BIGINT) AS weight
FROM {{ sql.spread(data, '*', candidates.fan_out) }} AS data
JOIN growing ON growing.parent = data.node
WHERE {{ slots.holds(words) }}
    AND ({% for index in range(words) %}{{ ' | ' if index }}(m{{ index }} & t{{ index }}){% endfor %}) <> 0
GROUP BY 1{% for index in range(words) %}, {{ index + 2 }}{% endfor %}
