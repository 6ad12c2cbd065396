{# Closed and maximal itemsets of many items (see closed.sql), on bitmaps of baskets (see bitmaps.sql).

   A closed set has a node for every item that is frequent with it, even an excluded one, whose rank is 0. A node that
   isn't excluded is counted with all its siblings, earlier or later, which gives its children. Those with its own
   count make its closure, and if there are no others the closure is maximal.

       abc abc abd bd, n >= 2     d (2) with b (2)            closure bd, maximal
                                  a (3) with b (3), c (2)     closure ab; c is rarer, so it is excluded here

   A table of nodes has: id, parent, sibling (the two nodes that made it), item, n, rank, is_perfect, part, min_n,
   n_total, and what pruning needs. A table of bitmaps has: node, parent, is_open, word, bits, and least_bits. #}
{% from 'search/closed.sql' import in_share %}

{# The roots as nodes. #}
{% macro roots(roots, thresholds, pruning) %}
SELECT
    id, parent, CAST(0 AS BIGINT) AS sibling, item, n, rank, FALSE AS is_perfect, roots.part, min_n, roots.n_total,
    1 AS size{{ _carried(pruning) }}
FROM {{ roots }} AS roots
JOIN {{ thresholds }} AS thresholds ON thresholds.part = roots.part
{% endmacro %}

{# One row per root that is `extended`, as `parent`, and root that it is frequent with, itself included. #}
{% macro first_counts(pairs, extended) %}
SELECT id AS parent, id AS sibling, n FROM {{ extended }} AS extended
UNION ALL
SELECT parent, sibling, n FROM {{ pairs }} AS pairs
UNION ALL
SELECT sibling, parent, n FROM {{ pairs }} AS pairs WHERE sibling IN (SELECT id FROM {{ extended }} AS extended)
{% endmacro %}

{# How many pairs of words a level's counts would pass over. #}
{% macro load(data) %}
SELECT coalesce(sum(pairs), 0)
FROM (SELECT {{ sql.double('count(*)') }} * count(CASE WHEN is_open THEN 1 END) AS pairs FROM {{ data }} GROUP BY parent, word) AS words
{% endmacro %}

{# One row per node, as `parent`, and sibling that it may be frequent with, itself included. #}
{% macro counts(data, twins, share) %}
SELECT a.node AS parent, b.node AS sibling, CAST(sum({{ sql.popcount('a.bits & b.bits') }}) AS BIGINT) AS n
FROM {{ sql.spread(data, '*', 30) }} AS b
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
{% endmacro %}

{# One row per frequent child of a node. Its own item gives one too, which is perfect. #}
{% macro counted(counts, nodes, conflicts, size, pruning) %}
SELECT
    {{ sql.row_id }} AS id, a.id AS parent, b.id AS sibling, b.item, counts.n, a.part, a.min_n, a.n_total,
{% for feature in pruning.features %}
    b.{{ feature }},
{% endfor %}
{% for name, state in pruning.states.items() %}
    {{ state.step }} AS {{ name }},
{% endfor %}
    {{ size }} AS size,
    CASE WHEN b.rank >= a.rank THEN counts.n * 2147483648 + b.item ELSE 0 END AS rank,
    counts.n = a.n AS is_perfect
FROM {{ counts }} AS counts
JOIN {{ nodes }} AS a ON a.id = counts.parent
JOIN {{ nodes }} AS b ON b.id = counts.sibling
WHERE counts.n >= a.min_n AND a.rank > 0
{% if conflicts %}
    AND NOT EXISTS (SELECT 1 FROM {{ conflicts }} AS conflicts WHERE conflicts.item = a.item AND conflicts.other = b.item)
{% endif %}
{% endmacro %}

{# The nodes that add an item which isn't excluded. #}
{% macro in_tails(nodes) %}
SELECT * FROM {{ nodes }} WHERE rank > 0 AND sibling <> parent
{% endmacro %}

{# The nodes, of which those that aren't `viable` are excluded too. #}
{% macro excluding(nodes, viable, pruning) %}
SELECT
    id, parent, sibling, item, n, is_perfect, part, min_n, n_total,
    CASE WHEN sibling = parent OR id IN (SELECT id FROM {{ viable }} AS viable) THEN rank ELSE 0 END AS rank{{ _carried(pruning) }}
FROM {{ nodes }}
{% endmacro %}

{# The children, where an item can't share a set with its ancestors. One that conflicts with the tail isn't perfect,
   whatever its count, as the branch has closed sets without it. One that conflicts with the closure is left out. #}
{% macro among_conflicts(children, conflicts, pruning) %}
WITH rivals AS (
    SELECT own.id, own.rank, other.id AS rival, other.rank AS rival_rank
    FROM {{ children }} AS own
    JOIN {{ conflicts }} AS conflicts ON conflicts.item = own.item
    JOIN {{ children }} AS other ON other.parent = own.parent AND other.item = conflicts.other
    WHERE own.is_perfect
),
contested AS (SELECT DISTINCT id FROM rivals WHERE rival_rank > 0),
barred AS (SELECT rival FROM rivals WHERE rank > 0 AND NOT EXISTS (SELECT 1 FROM contested WHERE contested.id = rivals.id))
SELECT
    children.id, parent, sibling, item, n, part, min_n, n_total, rank,
    is_perfect AND contested.id IS NULL AS is_perfect{{ _carried(pruning) }}
FROM {{ children }} AS children
LEFT JOIN contested ON contested.id = children.id
WHERE NOT EXISTS (SELECT 1 FROM barred WHERE barred.rival = children.id)
{% endmacro %}

{# One row per node whose closure has no excluded item: its `items`, and `next_n`, the greatest count with one item
   more, or 0. #}
{% macro sets(nodes, parents, children, max_size, coding) %}
{% set size = 'parents.size + perfect.size' if parents else 'perfect.size' %}
WITH perfect AS (
    SELECT parent, {{ coding.gather('item') }} AS items, CAST(count(*) AS INTEGER) AS size
    FROM {{ children }} AS own
    WHERE is_perfect AND NOT EXISTS (
        SELECT 1 FROM {{ children }} AS other WHERE other.parent = own.parent AND other.is_perfect AND other.rank = 0
    )
    GROUP BY parent
),
others AS (SELECT parent, max(n) AS next_n, max(rank) AS last_rank FROM {{ children }} WHERE NOT is_perfect GROUP BY parent)
SELECT
    nodes.id,
    nodes.part,
    {{ coding.union('parents.items', 'perfect.items') if parents else 'perfect.items' }} AS items,
    {{ size }} AS size,
    nodes.n,
    coalesce(others.next_n, 0) AS next_n,
    coalesce(others.last_rank, 0) > 0 AS has_tail
FROM perfect
JOIN {{ nodes }} AS nodes ON nodes.id = perfect.parent
{% if parents %}
JOIN {{ parents }} AS parents ON parents.id = nodes.parent
{% endif %}
LEFT JOIN others ON others.parent = nodes.id
{% if max_size %}
WHERE {{ size }} <= {{ max_size }}
{% endif %}
{% endmacro %}

{# One row per set with a tail, as `basket`, and item that a set in its branch could hold. #}
{% macro reach(sets, nodes, coding) %}
SELECT id AS basket, {{ sql.unnest(coding.members('items')) }} AS item FROM {{ sets }} WHERE has_tail
UNION ALL
SELECT parent, item FROM {{ nodes }} WHERE rank > 0 AND NOT is_perfect AND parent IN (SELECT id FROM {{ sets }})
{% endmacro %}

{# The nodes of the sets that are worth extending. `spare` is how many baskets one can lose and stay frequent. #}
{% macro needed(nodes, sets, hopeful, max_size) %}
SELECT id, parent, sibling, item, n, rank > 0 AS is_open, n - min_n AS spare
FROM {{ nodes }}
WHERE NOT is_perfect AND parent IN (SELECT id FROM {{ sets }} WHERE has_tail{{ ' AND size < %d' % max_size if max_size }})
{% if hopeful %}
    AND parent IN (SELECT basket FROM {{ hopeful }} AS hopeful)
{% endif %}
{% endmacro %}

{# One row per basket, with its `items` that some needed pair ends in. #}
{% macro baskets(occurrences, needed) %}
SELECT basket, {{ sql.collect('item') }} AS items
FROM {{ occurrences }} AS occurrences
WHERE item IN (SELECT item FROM {{ needed }})
GROUP BY basket
{% endmacro %}

{# How many bits the first bitmaps have. #}
{% macro bit_count(needed) %}
SELECT coalesce(sum({{ sql.double('n') }}), 0) FROM {{ needed }}
{% endmacro %}

{# The nodes whose parents are in a share. #}
{% macro of_share(nodes, share) %}
SELECT * FROM {{ nodes }} WHERE {{ in_share('parent', share) }}
{% endmacro %}

{# The bitmaps of the needed pairs whose roots are in a share. Each root numbers its own baskets. Those with few of its
   partners get a word each, or most nodes that met in a word would share no basket. #}
{% macro of_pairs(occurrences, baskets, roots, needed, share) %}
WITH pairs AS (SELECT parent * 2147483648 + item AS pair, id, parent FROM {{ needed }} WHERE {{ in_share('parent', share) }}),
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

{# The bitmaps of the needed nodes: the bits that their parent and its sibling share. The keys hang on both of those,
   so that they are joined first, as in `counts`. #}
{% macro projected(data, needed) %}
SELECT needed.id AS node, needed.parent, needed.is_open, a.word, a.bits & b.bits AS bits, {{ _least_bits('a.bits & b.bits') }}
FROM {{ sql.spread(data, '*', 30) }} AS b
JOIN (SELECT * FROM {{ data }} WHERE node IN (SELECT parent FROM {{ needed }})) AS a ON a.parent = b.parent AND a.word = b.word
JOIN {{ needed }} AS needed
    ON needed.parent = CASE WHEN (a.bits & b.bits) <> 0 THEN a.node END
    AND needed.sibling = CASE WHEN (a.bits & b.bits) <> 0 THEN b.node END
{% endmacro %}

{# One row per closed or maximal set, as part, items, size, n. #}
{% macro result(sets, is_maximal, coding) %}
SELECT part, {{ coding.canonical('items') }} AS items, size, n FROM {{ sets }} AS sets WHERE {{ 'next_n = 0' if is_maximal else 'next_n < n' }}
{% endmacro %}

{# How many of a word's bits a frequent child must keep, even if it keeps all those of the other words. #}
{% macro _least_bits(bits) %}CAST(greatest({{ sql.popcount(bits) }} - spare, 1) AS INTEGER) AS least_bits{% endmacro %}

{% macro _carried(pruning) %}{% for name in pruning.features | list + pruning.states | list %}, {{ name }}{% endfor %}{% endmacro %}
