{# Where PostgreSQL departs from queries/search/pairs.sql. #}

{# It is several times faster at a small hash table for each parent, filled from the baskets' row addresses, than at
   one large one. #}
{% macro hashed(partnered, baskets, stride, least_n, rounds, round, by_group=false) %}
WITH supporting AS (
    SELECT parent, base, array_agg(address) AS addresses
    FROM {{ partnered }} AS partnered
    WHERE parent % {{ rounds }} = {{ round }}
    GROUP BY parent, base
)
SELECT CAST(parent AS BIGINT) AS parent, CAST(base - partner AS BIGINT) AS sibling, n{{ ', n_test' if by_group }}
FROM supporting
CROSS JOIN LATERAL (
    SELECT partner, count(*) AS n{{ ', count(nullif(basket % 2, 0)) AS n_test' if by_group }}
    FROM (SELECT unnest(codes) AS partner{{ ', basket' if by_group }} FROM {{ baskets }} WHERE ctid = ANY(addresses)) AS partners
    WHERE partner < base - parent
    GROUP BY partner
    HAVING count(*) >= {{ least_n }}
) AS counts
{% endmacro %}
