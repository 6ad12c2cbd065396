{# The baskets that hold each of some given itemsets, by intersecting their items' bitmaps.

   If a is in baskets 0, 1 and 3 (1011) and b in 1, 2 and 3 (1110), then ab is in 1010: baskets 1 and 3. A word is a
   run of 63 baskets, and a tid is a basket's number. #}

{# One row per pattern and item, the rarest first. `code` numbers the items from 1, the commonest first. #}
{% macro members(items, sets) %}
SELECT
    pattern,
    members.item,
    dense_rank() OVER (ORDER BY coalesce(items.n, 0) DESC, members.item DESC) AS code,
    row_number() OVER (PARTITION BY pattern ORDER BY coalesce(items.n, 0) ASC, members.item ASC) AS rank
FROM (SELECT pattern, {{ sql.unnest('items') }} AS item FROM {{ sets }} AS sets) AS members
LEFT JOIN {{ items }} AS items ON items.item = members.item
{% endmacro %}

{# The baskets, numbered from 0 without gaps. Large ones hold most patterns, so together they fill few words. #}
{% macro baskets(occurrences) %}
SELECT basket, CAST(count(*) AS INTEGER) AS size, row_number() OVER (ORDER BY count(*) DESC, basket ASC) - 1 AS tid
FROM {{ occurrences }}
GROUP BY basket
{% endmacro %}

{# One row per item and run of 63 baskets, with a bit for each that holds it. Code 0 is in every basket. #}
{% macro words(stride, occurrences, baskets, members) %}
SELECT code, word, code * {{ stride }} + word AS address, bits
FROM (
    SELECT {{ sql.sparse('code') }} AS code, {{ sql.quotient('tid', 63) }} AS word, bit_or({{ sql.bit('tid % 63') }}) AS bits
    FROM {{ occurrences }} AS occurrences
    JOIN {{ baskets }} AS baskets ON baskets.basket = occurrences.basket
    JOIN (SELECT DISTINCT item, code FROM {{ members }}) AS codes ON codes.item = occurrences.item
    GROUP BY 1, 2
    UNION ALL
    SELECT 0 AS code, {{ sql.quotient('tid', 63) }} AS word, -1 AS bits FROM {{ baskets }} WHERE tid % 63 = 0
) AS words
{% endmacro %}

{# The words of the items that aren't always the rarest of their pattern. Being common, they have few addresses. #}
{% macro later_words(words, members) %}
SELECT address, bits FROM {{ words }} WHERE code <= (SELECT coalesce(max(code), 0) FROM {{ members }} WHERE rank > 1)
{% endmacro %}

{# The bits that a pattern's items share, taking in a few more of its items. A word is dropped once it is empty. #}
{% macro shared(ranks, stride, members, shared, words, later_words) %}
WITH wanted AS (
    SELECT
{% for rank in ranks %}
        coalesce(max(CASE WHEN rank = {{ rank }} THEN code END), 0) * {{ stride }} AS start_{{ rank }},
{% endfor %}
        max(CASE WHEN rank = 1 THEN code END) AS code,
        pattern
    FROM {{ members }}
    GROUP BY pattern
),
shared_0 AS (
    SELECT wanted.*, so_far.word, so_far.bits
    FROM {{ sql.spread(shared or words, '*') }} AS so_far
    JOIN wanted ON {{ 'wanted.pattern = so_far.pattern' if shared else 'wanted.code = so_far.code' }}
)
{% for rank in ranks %}
, shared_{{ loop.index }} AS (
    SELECT
        pattern,
    {% for later in ranks if later > rank %}
        start_{{ later }},
    {% endfor %}
        word,
        so_far.bits & words.bits AS bits
    FROM (
        {# A filter here would become part of the join before it, which could then index no array. #}
        SELECT *, CASE WHEN bits <> 0 THEN start_{{ rank }} + word END AS address FROM shared_{{ loop.index0 }}
    ) AS so_far
    JOIN {{ sql.lookup(later_words, 'address', 'bits') }} AS words ON words.address = so_far.address
)
{% endfor %}
SELECT pattern, word, bits FROM shared_{{ ranks | length }} WHERE bits <> 0
{% endmacro %}

{# One row per pattern and basket that holds it. Most words have few bits, which are peeled off one by one.
   Only the fuller ones are compared with all of their 63 baskets. #}
{% macro supporting(shared, baskets) %}
{% set peeled = 4 %}
{% for rank in range(peeled) %}
SELECT sparse.pattern, baskets.basket, baskets.size AS basket_size
FROM (
    {% for _ in range(rank) %}
    SELECT pattern, word, bits & (bits - 1) AS bits FROM (
    {% endfor %}
    SELECT pattern, word, bits FROM {{ shared }} WHERE {{ sql.popcount('bits') }} BETWEEN {{ rank + 1 }} AND {{ peeled }}
    {% for _ in range(rank) %}
    ) AS fuller
    {% endfor %}
) AS sparse
JOIN {{ baskets }} AS baskets ON baskets.tid = sparse.word * 63 + {{ sql.popcount('(bits & -bits) - 1') }}
UNION ALL
{% endfor %}
SELECT shared.pattern, baskets.basket, baskets.size AS basket_size
FROM {{ sql.spread(shared, '*') }} AS shared
JOIN (
    SELECT basket, size, {{ sql.quotient('tid', 63) }} AS word, {{ sql.bit('tid % 63') }} AS one_bit FROM {{ baskets }}
) AS baskets ON baskets.word = shared.word
WHERE {{ sql.popcount('shared.bits') }} > {{ peeled }} AND (shared.bits & baskets.one_bit) <> 0
{% endmacro %}
