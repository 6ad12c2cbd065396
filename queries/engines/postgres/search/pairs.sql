{# Where PostgreSQL departs from queries/search/pairs.sql. #}

{# It is several times faster at a small hash table for each parent, filled from
   the baskets' row addresses, than at one large one. #}
{% macro frequent(baskets, starts, by_class, stride, least_n, rounds, round) %}
WITH supporting AS (
    SELECT parent, array_agg(address) AS addresses
{% if starts %}
    FROM (
        SELECT baskets.ctid AS address, starts.parent
        FROM {{ starts }} AS starts
        JOIN {{ baskets }} AS baskets
            ON baskets.basket = starts.basket{{ ' AND baskets.class = starts.class' if by_class }}
    ) AS started
{% else %}
    FROM (SELECT ctid AS address, unnest(roots) AS parent FROM {{ baskets }}) AS started
{% endif %}
    WHERE parent % {{ rounds.count }} = {{ round }}
    GROUP BY parent
)
SELECT CAST(parent AS BIGINT) AS parent, CAST(sibling AS BIGINT) AS sibling, n
FROM supporting
CROSS JOIN LATERAL (
    SELECT sibling, count(*) AS n
    FROM (SELECT unnest(roots) AS sibling FROM {{ baskets }} WHERE ctid = ANY(addresses)) AS partners
    WHERE sibling > parent
    GROUP BY sibling
    HAVING count(*) >= {{ least_n }}
) AS counts
{% endmacro %}
