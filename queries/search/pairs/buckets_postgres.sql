{# The buckets of the frequent pairs, with their first roots. PostgreSQL is several times faster at a small hash
   table for each root, filled from the baskets' row addresses, than at one large one. #}
WITH holders AS (
    SELECT parent, array_agg(address) AS addresses
    FROM (SELECT ctid AS address, unnest(roots) AS parent FROM {{ baskets }}) AS anchored
    WHERE parent <= {{ last_anchor }}{{ ' AND parent %% %d = %d' % (batches, batch) if batches > 1 }}
    GROUP BY parent
),
pairs AS (
    SELECT parent, unnest(ARRAY(
        SELECT sibling
        FROM (SELECT unnest(roots) AS sibling FROM {{ baskets }} WHERE ctid = ANY(addresses)) AS partners
        WHERE sibling > parent
        GROUP BY sibling
        HAVING count(*) >= {{ least_n }}
    )) AS sibling
    FROM holders
)
SELECT CAST((CAST(parent AS BIGINT) * {{ stride }} + sibling) % {{ buckets }} AS INTEGER) AS bucket, array_agg(parent) AS parents
FROM pairs
GROUP BY 1
