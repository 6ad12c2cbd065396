{# Negative patterns: pairs of frequent sets that seldom or never meet. The sides come from sides.sql.

   The bound on lift or kulczynski gives each pair an `allowance`: the most baskets that it may share. Baskets are
   bits, in blocks of some `words`, with the fullest baskets first. Most pairs exceed their allowance in the first
   block, and only the rest are counted on more.

       a and b are each in 100 of 1,000 baskets. Under lift <= 0.5 they may share 5, so a sixth rules them out. #}

{# One row per side, with what conditions ask of its items. Only sides of one `class` are paired. #}
{% macro described(sides, items, pruning) %}
{% if pruning.unions or pruning.class_feature %}
SELECT sides.*, class{% for name in pruning.unions %}, {{ name }}{% endfor %}

FROM {{ sides }} AS sides
JOIN (
    SELECT
    {% for name, state in pruning.unions.items() %}
        {{ state.start }} AS {{ name }},
    {% endfor %}
        min({{ pruning.class_feature or 'items.part' }}) AS class,
        side
    FROM (SELECT side, {{ sql.unnest('items') }} AS item FROM {{ sides }}) AS members
    JOIN {{ items }} AS items ON items.item = members.item
    GROUP BY side
) AS summaries ON summaries.side = sides.side
{% else %}
SELECT sides.*, part AS class FROM {{ sides }} AS sides
{% endif %}
{% endmacro %}

{# One row: the number of pairs of sides, and the most baskets in a partition. #}
{% macro volume(sides) %}
SELECT coalesce(sum(sides * (sides - 1) / 2), 0), coalesce(max(n_total), 0)
FROM (SELECT {{ sql.double('count(*)') }} AS sides, max(n_total) AS n_total FROM {{ sides }} AS sides GROUP BY part, class) AS classes
{% endmacro %}

{# One row per frequent item and block of baskets, with a bit for each basket that holds it. The fullest
   baskets come first, and those with one item, which no pair can share, are left out. #}
{% macro item_bitmaps(occurrences, sides, words) %}
WITH held AS (
    SELECT occurrences.basket, occurrences.item, singles.part
    FROM {{ occurrences }} AS occurrences
    JOIN (SELECT part, {{ sql.element('items', 1) }} AS item FROM {{ sides }} WHERE size = 1) AS singles
        ON singles.item = occurrences.item
),
ordered AS (
    SELECT basket, row_number() OVER (PARTITION BY part ORDER BY count(*) DESC, basket ASC) - 1 AS ordinal
    FROM held
    GROUP BY part, basket
    HAVING count(*) > 1
),
marked AS (
    SELECT
        basket,
        CAST({{ sql.quotient('ordinal', 63 * words) }} AS INTEGER) AS block,
        ordinal % {{ words }} AS word,
        {{ sql.bit(sql.quotient('ordinal', words) ~ ' % 63') }} AS one_bit
    FROM ordered
)
SELECT
{% for index in range(words) %}
    bit_or(CASE WHEN word = {{ index }} THEN one_bit ELSE 0 END) AS b{{ index }},
{% endfor %}
    item,
    {{ sql.sparse('block') }} AS block
FROM held
JOIN marked ON marked.basket = held.basket
GROUP BY item, {{ sql.sparse('block') }}
{% endmacro %}

{# One row per side and block of baskets, with a bit for each basket that holds all its items. #}
{% macro side_bitmaps(item_bitmaps, sides, words) %}
{% set block = sql.sparse('block') %}
SELECT {% for index in range(words) %}b{{ index }}, {% endfor %}side, block
FROM {{ item_bitmaps }} AS item_bitmaps
JOIN (SELECT side, {{ sql.element('items', 1) }} AS item FROM {{ sides }} WHERE size = 1) AS singles
    ON singles.item = item_bitmaps.item
UNION ALL
SELECT {% for index in range(words) %}bit_and(b{{ index }}), {% endfor %}side, {{ block }}
FROM {{ item_bitmaps }} AS item_bitmaps
JOIN (SELECT side, size, {{ sql.unnest('items') }} AS item FROM {{ sides }} WHERE size > 1) AS members
    ON members.item = item_bitmaps.item
GROUP BY side, {{ block }}
HAVING count(*) = min(size) AND ({% for index in range(words) %}{{ ' | ' if index }}bit_and(b{{ index }}){% endfor %}) <> 0
{% endmacro %}

{# One row per pair of sides in a `batch` that the first block of baskets doesn't rule out, with its count `n` so far.
   `allowance` is an expression over the sides `a` and `b`. In a sample each pair has one chance in `one_in`. #}
{% macro screened(sides, bitmaps, words, allowance, pruning, max_size, batch, batches, one_in) %}
WITH firsts AS (
    SELECT
{% for index in range(words) %}
        coalesce(bits.b{{ index }}, 0) AS b{{ index }},
{% endfor %}
{% for name in pruning.unions %}
        {{ name }},
{% endfor %}
        sides.side, part, class, size, {{ sql.double('n') }} AS n, n_total
    FROM {{ sides }} AS sides
    LEFT JOIN {{ bitmaps }} AS bits ON bits.side = sides.side AND bits.block = 0
)
SELECT side, other, n, allowance
FROM (
    SELECT
        a.side,
        b.side AS other,
        CAST({% for index in range(words) %}{{ '\n            + ' if index }}{{ sql.popcount('a.b%d & b.b%d' % (index, index)) }}{% endfor %} AS BIGINT) AS n,
{% for name, state in pruning.unions.items() %}
        {{ state.step }} AS {{ name }},
{% endfor %}
        a.size + b.size AS size,
        a.n_total,
        {{ allowance }} AS allowance
    FROM firsts AS a
    JOIN firsts AS b ON b.part = a.part AND b.class = a.class AND b.side > a.side
{% if one_in %}
        AND {{ sql.hash('b.side') }} % {{ one_in }} = {{ sql.hash('a.side') }} % {{ one_in }}
{% endif %}
    WHERE a.side % {{ batches }} = {{ batch }}{{ ' AND a.size + b.size <= %d' % max_size if max_size is not none }}
) AS pairs
WHERE n <= allowance
{% for test in pruning.pair_tests %}
    AND {{ test.sql }}
{% endfor %}
{% endmacro %}

{# The pairs that are still within their allowance when the blocks from `first` to `last` are counted too. #}
{% macro recounted(pairs, bitmaps, words, first, last) %}
WITH blocks AS (
    SELECT * FROM {{ bitmaps }} WHERE block >= {{ first }}{{ ' AND block <= %d' % last if last }}
),
shared AS (
    SELECT
        pairs.side,
        {{ sql.sparse('pairs.other') }} AS other,
        CAST(sum(
{% for index in range(words) %}
            {{ '+ ' if index }}{{ sql.popcount('a.b%d & b.b%d' % (index, index)) }}
{% endfor %}
        ) AS BIGINT) AS n
    FROM {{ pairs }} AS pairs
    JOIN blocks AS a ON a.side = pairs.side
    JOIN blocks AS b ON b.side = pairs.other AND b.block = a.block
    GROUP BY pairs.side, {{ sql.sparse('pairs.other') }}
)
SELECT pairs.side, pairs.other, pairs.n + coalesce(shared.n, 0) AS n, allowance
FROM {{ pairs }} AS pairs
LEFT JOIN shared ON shared.side = pairs.side AND shared.other = pairs.other
WHERE pairs.n + coalesce(shared.n, 0) <= allowance
{% endmacro %}
