{# Twins: sibling nodes with the same baskets (see closed_bitmaps.sql). Long baskets have many.

   The later twin's closure has the earlier one, which it excludes, so it needn't be counted with its siblings at all.
   In abcd abcd ab, b is a's twin and d is c's. A checksum of the baskets chooses which nodes to compare (CHARM). #}

{# The roots' bitmaps, with a word for each basket. #}
{% macro of_roots(occurrences, roots) %}
SELECT roots.id AS node, occurrences.basket AS word, CAST(1 AS BIGINT) AS bits
FROM {{ occurrences }} AS occurrences
JOIN {{ roots }} AS roots ON roots.item = occurrences.item
{% endmacro %}

{# One row per node that has an earlier sibling with its count and checksum: id, n, and the `earliest` of those. #}
{% macro suspects(nodes, data) %}
SELECT id, n, earliest
FROM (
    SELECT id, n, first_value(id) OVER (PARTITION BY parent, n, checksum ORDER BY rank ASC, id ASC) AS earliest
    FROM (
        SELECT node, sum({{ sql.hash(sql.hash('bits') ~ ' + word') }} & 268435455) AS checksum FROM {{ data }} AS data GROUP BY node
    ) AS checksums
    JOIN {{ nodes }} AS nodes ON nodes.id = checksums.node
) AS compared
WHERE id <> earliest
{% endmacro %}

{# The ids of the suspects that do share all their baskets with that sibling. #}
{% macro twins(suspects, data) %}
SELECT id
FROM (
    SELECT id, n, earliest, bits, max(CASE WHEN id = earliest THEN bits END) OVER (PARTITION BY earliest, word) AS other
    FROM {{ data }} AS data
    JOIN (SELECT id, n, earliest FROM {{ suspects }} UNION SELECT earliest, n, earliest FROM {{ suspects }}) AS compared
        ON compared.id = data.node
) AS words
WHERE id <> earliest
GROUP BY id, n
HAVING sum({{ sql.popcount('bits & other') }}) = n
{% endmacro %}

{# The nodes that aren't twins. #}
{% macro others(nodes, twins) %}
SELECT * FROM {{ nodes }} AS nodes WHERE NOT EXISTS (SELECT 1 FROM {{ twins }} AS twins WHERE twins.id = nodes.id)
{% endmacro %}
