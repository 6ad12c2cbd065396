{# A histogram of the target inside each pattern, counted on bitmaps of baskets.

   Baskets are laid out so that all those in a word have one target, which `value` numbers. So a popcount gives a bar
   of the histogram, and the work falls with the number of distinct targets. Patterns that begin alike, rarest item
   first, share the bitmap of that prefix: a `node` of a prefix tree.

       basket   target   items        word   value   a    b    a & b
       1        5        a b          1      1       11   01   01       so {a, b} has the target 5 once
       2        5        a            3      3       1    1    1        and the target 9 once
       3        9        a b #}

{# One row per basket, as `one_bit` of a `word`. `value` is the rank of its target. Baskets with like items are
   neighbours, so that a pattern's bits fall in few words. #}
{% macro basket_bits(baskets, occurrences, items, is_boolean) %}
WITH likeness AS (
    SELECT basket, min(items.n) AS rarest, sum(1e0 / items.n) AS rarity
    FROM {{ occurrences }} AS occurrences
    JOIN {{ items }} AS items ON items.item = occurrences.item
    GROUP BY basket
),
ranked AS (
    SELECT
        part,
        baskets.basket,
        target,
        rank() OVER (ORDER BY part ASC, target ASC) AS value,
        row_number() OVER (ORDER BY part ASC, target ASC, rarest ASC, rarity ASC) AS ordinal
    FROM (
        SELECT part, basket, {{ sql.double('CASE WHEN target THEN 1 ELSE 0 END' if is_boolean else 'target') }} AS target
        FROM {{ baskets }} AS baskets
    ) AS baskets
    LEFT JOIN likeness ON likeness.basket = baskets.basket
)
SELECT
    part,
    basket,
    target,
    value,
    ordinal - (ordinal - value) % 63 AS word,
    {{ sql.bit('(ordinal - value) % 63') }} AS one_bit
FROM ranked
{% endmacro %}

{# One row per partition and distinct target, with its number of baskets. A band is a run of targets. #}
{% macro distinct_targets(basket_bits, band_width) %}
SELECT value, {{ sql.quotient('value', band_width) }} AS band, min(part) AS part, min(target) AS target, count(*) AS n
FROM {{ basket_bits }}
GROUP BY value
{% endmacro %}

{# A target that is NaN, infinite, or so large that its square would be. #}
{% macro unmeasurable(targets) %}
SELECT target FROM {{ targets }} WHERE NOT abs(target) < 1e140 LIMIT 1
{% endmacro %}

{# One row per pattern, with its items from the rarest to the commonest. #}
{% macro paths(members) %}
SELECT pattern, {{ sql.collect_in_order('item', 'rank') }} AS items FROM {{ members }} AS members GROUP BY pattern
{% endmacro %}

{# One row per distinct prefix of a path: a `node`, which is its `parent` plus one `item`. `patterns` end here. #}
{% macro prefix_tree(paths) %}
WITH prefixes AS (
    SELECT pattern, size, size = {{ sql.length('items') }} AS is_whole, {{ sql.slice('items', 1, 'size') }} AS items
    FROM (SELECT pattern, items, CAST(size AS INTEGER) AS size FROM (
        SELECT pattern, items, {{ sql.series(1, sql.length('items')) }} AS size FROM {{ paths }}
    ) AS sizes) AS sizes
),
nodes AS (
    SELECT
        CAST(row_number() OVER (ORDER BY items ASC) AS INTEGER) AS node,
        items,
        min(size) AS size,
        {{ sql.collect('pattern') }} FILTER (WHERE is_whole) AS patterns
    FROM prefixes
    GROUP BY items
)
SELECT nodes.node, parents.node AS parent, {{ sql.element('nodes.items', 'nodes.size') }} AS item, nodes.size, nodes.patterns
FROM nodes
LEFT JOIN nodes AS parents ON parents.items = {{ sql.slice('nodes.items', 1, 'nodes.size - 1') }}
{% endmacro %}

{# One row per item and word, with a bit for each basket that holds the item. #}
{% macro item_bitmaps(occurrences, basket_bits) %}
SELECT item, word, min(value) AS value, bit_or(one_bit) AS bits
FROM {{ occurrences }} AS occurrences
JOIN {{ basket_bits }} AS basket_bits ON basket_bits.basket = occurrences.basket
GROUP BY item, word
{% endmacro %}

{# One row per node of `size` items and word in which some basket holds them all. #}
{% macro node_bitmaps(nodes, item_bitmaps, shorter, size) %}
{% if shorter %}
SELECT nodes.node, shorter.word, shorter.value, shorter.bits & words.bits AS bits
FROM {{ sql.spread(shorter, '*') }} AS shorter
JOIN {{ nodes }} AS nodes ON nodes.parent = shorter.node
JOIN {{ item_bitmaps }} AS words ON words.item = nodes.item AND words.word = shorter.word
WHERE nodes.size = {{ size }} AND (shorter.bits & words.bits) <> 0
{% else %}
SELECT nodes.node, word, value, bits
FROM {{ item_bitmaps }} AS words
JOIN {{ nodes }} AS nodes ON nodes.item = words.item
WHERE nodes.size = 1
{% endif %}
{% endmacro %}

{# The number of baskets by node and target. Unless `merges`, a target has a row for each of its words. #}
{% macro node_counts(bitmaps, merges) %}
{% if merges %}
SELECT node, value, CAST(sum({{ sql.popcount('bits') }}) AS BIGINT) AS n FROM {{ bitmaps }} GROUP BY node, value
{% else %}
SELECT node, value, {{ sql.popcount('bits') }} AS n FROM {{ bitmaps }}
{% endif %}
{% endmacro %}

{# The number of baskets by pattern and target. A target may have several rows. #}
{% macro histograms(counts, nodes) %}
SELECT ends.pattern, counts.value, counts.n
FROM {{ counts }} AS counts
JOIN (SELECT node, {{ sql.unnest('patterns') }} AS pattern FROM {{ nodes }}) AS ends ON ends.node = counts.node
{% endmacro %}
