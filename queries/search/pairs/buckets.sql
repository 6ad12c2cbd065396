{# The buckets that hold enough pairs for one of them to be frequent (Park, Chen and Yu). #}
{% if dialect == 'postgres' %}
{% include 'search/pairs/buckets_postgres.sql' %}
{% else %}
WITH anchored AS (
    SELECT roots, parent, CAST(CAST(parent AS BIGINT) * {{ stride }} % {{ buckets }} AS INTEGER) AS first_bucket
    FROM (SELECT roots, {{ sql.unnest('roots') }} AS parent FROM {{ sql.spread(baskets, 'roots') }} AS baskets) AS anchored
    WHERE parent <= {{ last_anchor }}{{ ' AND parent %% %d = %d' % (batches, batch) if batches > 1 }}
)
SELECT (first_bucket + sibling) % {{ buckets }} AS bucket
FROM (SELECT parent, first_bucket, {{ sql.unnest('roots') }} AS sibling FROM anchored) AS partners
WHERE sibling > parent
GROUP BY 1
HAVING count(*) >= {{ least_n }}
{% endif %}
