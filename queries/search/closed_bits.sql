{# The bitmaps of the search in closed_bitmaps.sql, and how they count.

   A table of bitmaps has a row for each node and word with any bit: node, parent, is_open (the node isn't excluded),
   word, bits, and least_bits. If a is in baskets 7, 40 and 95, then ab might be 101 and ac 110, and abc has n 1. #}
{% from 'search/closed.sql' import in_share %}

{# The nodes of the `growing` sets. `spare` is how many baskets one can lose and stay frequent. #}
{% macro needed(nodes, growing) %}
SELECT id, parent, sibling, item, n, rank > 0 AS is_open, n - min_n AS spare
FROM {{ nodes }}
WHERE NOT is_perfect AND parent IN (SELECT id FROM {{ growing }} AS growing)
{% endmacro %}

{# How many bits their bitmaps have. #}
{% macro bit_count(nodes, growing) %}
SELECT coalesce(sum({{ sql.double('n') }}), 0) FROM ({{ needed(nodes, growing) }}) AS needed
{% endmacro %}

{# One row per basket, with its `items` that are in some frequent pair. #}
{% macro baskets(occurrences, nodes) %}
SELECT basket, {{ sql.collect('item') }} AS items
FROM {{ occurrences }} AS occurrences
WHERE item IN (SELECT DISTINCT item FROM {{ nodes }} WHERE NOT is_perfect)
GROUP BY basket
{% endmacro %}

{# The nodes whose parents are in a share. #}
{% macro of_share(nodes, share) %}
SELECT * FROM {{ nodes }} WHERE {{ in_share('parent', share) }}
{% endmacro %}

{# The bitmaps of the needed pairs. Each root numbers its own baskets. Those with few of its partners get a word
   each, or most nodes that met in a word would share no basket. #}
{% macro of_pairs(occurrences, baskets, roots, needed) %}
WITH pairs AS (SELECT parent * 2147483648 + item AS pair, id, parent FROM {{ needed }}),
starts AS (
    SELECT occurrences.basket, roots.id, {{ sql.length('baskets.items') }} * 6 >= partners AS is_long
    FROM {{ occurrences }} AS occurrences
    JOIN {{ roots }} AS roots ON roots.item = occurrences.item
    JOIN (SELECT parent, count(*) AS partners FROM pairs GROUP BY parent) AS classes ON classes.parent = roots.id
    JOIN {{ baskets }} AS baskets ON baskets.basket = occurrences.basket
),
numbered AS (SELECT *, {{ sql.place_among('id, is_long', 'basket', none) }} AS tid FROM starts),
instances AS (
    SELECT first_pair + item AS pair, word, one_bit
    FROM (
        SELECT
            numbered.id * 2147483648 AS first_pair,
            CAST(CASE WHEN is_long THEN {{ sql.quotient('tid', 63) }} ELSE -1 - tid END AS INTEGER) AS word,
            {{ sql.bit('CASE WHEN is_long THEN tid % 63 ELSE 0 END') }} AS one_bit,
            {{ sql.unnest('items') }} AS item
        FROM numbered
        JOIN {{ baskets }} AS baskets ON baskets.basket = numbered.basket
    ) AS partners
),
words AS (
    SELECT {{ sql.sparse('pairs.id') }} AS id, word, bit_or(one_bit) AS bits
    FROM instances
    JOIN {{ sql.lookup('pairs', 'pair', 'id') }} AS pairs ON pairs.pair = instances.pair
    GROUP BY 1, 2
)
SELECT needed.id AS node, needed.parent, is_open, word, bits, {{ _least_bits('bits') }}
FROM words
JOIN {{ needed }} AS needed ON needed.id = words.id
{% endmacro %}

{# How many pairs of words a level's counts would pass over. #}
{% macro load(data) %}
SELECT coalesce(sum(pairs), 0)
FROM (SELECT {{ sql.double('count(*)') }} * count(CASE WHEN is_open THEN 1 END) AS pairs FROM {{ data }} GROUP BY parent, word) AS words
{% endmacro %}

{# One row per node, as `parent`, and sibling that it may be frequent with, itself included. #}
{% macro counts(data, twins, share, least_n) %}
SELECT a.node AS parent, b.node AS sibling, CAST(sum({{ sql.popcount('a.bits & b.bits') }}) AS BIGINT) AS n
FROM (
    SELECT * FROM {{ sql.spread(data, '*', 30) }} AS data
{% if twins %}
    {# An excluded twin shows nothing that the earlier one doesn't. #}
    WHERE is_open OR NOT EXISTS (SELECT 1 FROM {{ twins }} AS twins WHERE twins.id = data.node)
{% endif %}
) AS b
JOIN (
    SELECT *
    FROM {{ data }} AS data
    WHERE is_open AND {{ in_share('node', share) }}
{% if twins %}
        AND NOT EXISTS (SELECT 1 FROM {{ twins }} AS twins WHERE twins.id = data.node)
{% endif %}
) AS a ON a.parent = b.parent AND a.word = b.word
WHERE {{ sql.popcount('a.bits & b.bits') }} >= greatest(a.least_bits, b.least_bits)
GROUP BY a.node, b.node
HAVING sum({{ sql.popcount('a.bits & b.bits') }}) >= {{ least_n }}
{% endmacro %}

{# The bitmaps of the needed nodes: the bits that their parent and its sibling share. The keys hang on both of those,
   so that they are joined first, as in `counts`. If it `packs`, baskets that had a word each are numbered afresh. #}
{% macro projected(data, needed, packs) %}
WITH parents AS (
    SELECT *{{ ', row_number() OVER (PARTITION BY node ORDER BY word ASC) - 1 AS tid' if packs }}
    FROM {{ data }}
    WHERE node IN (SELECT parent FROM {{ needed }})
),
shared AS (
    SELECT needed.id, needed.parent, needed.is_open, spare, a.word, a.bits & b.bits AS bits{{ ', tid' if packs }}
    FROM {{ sql.spread(data, '*', 30) }} AS b
    JOIN parents AS a ON a.parent = b.parent AND a.word = b.word
    JOIN {{ needed }} AS needed
        ON needed.parent = CASE WHEN (a.bits & b.bits) <> 0 THEN a.node END
        AND needed.sibling = CASE WHEN (a.bits & b.bits) <> 0 THEN b.node END
)
SELECT id AS node, parent, is_open, word, bits, {{ _least_bits('bits') }}
{% if packs %}
FROM (
    SELECT
        id, parent, is_open, spare,
        CAST(CASE WHEN word < 0 THEN -1 - {{ sql.quotient('tid', 63) }} ELSE word END AS INTEGER) AS word,
        bit_or(CASE WHEN word < 0 THEN {{ sql.bit('tid % 63') }} ELSE bits END) AS bits
    FROM shared
    GROUP BY 1, 2, 3, 4, 5
) AS packed
{% else %}
FROM shared
{% endif %}
{% endmacro %}

{# How many of a word's bits a frequent child must keep, even if it keeps all those of the other words. #}
{% macro _least_bits(bits) %}CAST(greatest({{ sql.popcount(bits) }} - spare, 1) AS INTEGER) AS least_bits{% endmacro %}
