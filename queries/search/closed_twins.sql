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
        SELECT node, sum({{ sql.hash('bits - word') }} & 268435455) AS checksum FROM {{ data }} AS data GROUP BY node
    ) AS checksums
    JOIN {{ nodes }} AS nodes ON nodes.id = checksums.node
) AS compared
WHERE id <> earliest
{% endmacro %}

{# The ids of the suspects that do share all their baskets with that sibling. The CASE keeps an engine from first
   pairing all the nodes that have a word. #}
{% macro twins(suspects, data) %}
SELECT suspects.id
FROM {{ suspects }} AS suspects
JOIN {{ data }} AS own ON own.node = suspects.id
JOIN {{ data }} AS other ON other.node = suspects.earliest AND other.word = CASE WHEN suspects.n > 0 THEN own.word END
GROUP BY suspects.id, suspects.n
HAVING sum({{ sql.popcount('own.bits & other.bits') }}) = suspects.n
{% endmacro %}

{# The nodes that aren't twins. #}
{% macro others(nodes, twins) %}
SELECT * FROM {{ nodes }} AS nodes WHERE NOT EXISTS (SELECT 1 FROM {{ twins }} AS twins WHERE twins.id = nodes.id)
{% endmacro %}
