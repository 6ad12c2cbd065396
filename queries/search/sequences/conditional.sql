{# Packs a conditional database for each item, so that a pattern is sought only in that of its rarest item.
   It takes one-item elements without timing. packed.sql does the matching.

   A partition's items are ranked from the commonest. An item's database has the sequences that hold it, less all
   rarer items. With the ranks p, q, r, the sequence p q p r is p q p in q's database and p p in p's, and <p q> is
   sought in q's alone. Where most items are rare, these databases are far smaller than the whole. #}
{% from 'search/sequences/packed.sql' import fields, words_of_marks %}

{# One row per item that is the rarer of some frequent pair: database_item, rarest (its rank), and the rank of its
   rarest commoner partner. #}
{% macro databases(pairs, items) %}
SELECT
    CASE WHEN a.rank > b.rank THEN a.item ELSE b.item END AS database_item,
    max(greatest(a.rank, b.rank)) AS rarest,
    max(CASE WHEN a.rank = b.rank THEN 0 ELSE least(a.rank, b.rank) END) AS last_partner
FROM {{ pairs }} AS pairs
JOIN {{ items }} AS a ON a.item = pairs.parent
JOIN {{ items }} AS b ON b.item = pairs.item
GROUP BY 1
{% endmacro %}

{# What the databases would cost and save: about how many events they hold, and how many paths of two pairs there are. #}
{% macro worth(pairs) %}
SELECT
    coalesce(sum({{ sql.double('pairs.n') }}), 0) AS events,
    coalesce(sum({{ sql.double('onward.choices') }}), 0) AS paths
FROM {{ pairs }} AS pairs
LEFT JOIN (SELECT parent, count(*) AS choices FROM {{ pairs }} GROUP BY parent) AS onward ON onward.parent = pairs.item
{% endmacro %}

{# One row per database and sequence in it: database_item, sequence, the events' `ranks` in
   order, the `width` of its field, and a `signature` that is alike for sequences with the same common items. #}
{% macro projections(events, spans, items, databases, words) %}
{% set rank_bits = (items.rows or 1).bit_length() %}
SELECT projected.*, CAST({{ sql.quotient(sql.length('ranks') ~ ' - 1', words) }} + 1 AS INTEGER) AS width
FROM (
    SELECT
        database_item,
        spans.sequence,
        signature,
        {{ sql.filter('ranks', 'member <= last_partner OR member = rarest') }} AS ranks
    FROM {{ spans }} AS spans
    JOIN {{ databases }} AS bases ON bases.database_item = spans.item
    JOIN (
        SELECT
            {{ sql.sparse('sequence') }} AS sequence,
            bit_or({{ sql.bit('greatest(63 - rank, 0)') }}) AS signature,
            {{ sql.transform(
                sql.sort(sql.collect('slot * %d + rank' % 2 ** rank_bits)), 'CAST(member & %d AS INTEGER)' % (2 ** rank_bits - 1)
            ) }} AS ranks
        FROM {{ events }} AS events
        JOIN {{ items }} AS items ON items.item = events.item
        GROUP BY 1
    ) AS listed ON listed.sequence = spans.sequence
) AS projected
{% endmacro %}

{# One row per projection that can hold three items, with its block and the lowest bit of its field there. #}
{% macro layout(projections) %}
SELECT
    database_item,
    sequence,
    width,
    CAST(dense_rank() OVER (ORDER BY database_item ASC, width ASC, {{ sql.quotient('place', 'per_block') }} ASC) AS INTEGER)
        AS block,
    CAST(place % per_block * width AS INTEGER) AS low_bit
FROM (
    SELECT
        database_item,
        sequence,
        width,
        {{ sql.quotient(63, 'width') }} AS per_block,
        row_number() OVER (PARTITION BY database_item, width ORDER BY signature ASC) - 1 AS place
    FROM {{ projections }}
    WHERE {{ sql.length('ranks') }} >= 3
) AS placed
{% endmacro %}

{# One row per block: block, tops, bottoms, part, rarest. `first_cell` plus a rank stands for that item in it. #}
{% macro blocks(layout, items) %}
SELECT
    block,
    tops,
    bottoms,
    part,
    rank AS rarest,
    CAST(sum(rank) OVER (ORDER BY block ASC) - rank AS BIGINT) AS first_cell
FROM (SELECT block, min(database_item) AS item, {{ fields() }} FROM {{ layout }} GROUP BY block) AS fields
JOIN {{ items }} AS items ON items.item = fields.item
{% endmacro %}

{# One row per block and item in it, with the slots of its events. These are the ends of one-item patterns. #}
{% macro cells(projections, layout, blocks, items, words) %}
{% set placed %}
(
    SELECT ranks, blocks.block, first_cell, low_bit
    FROM {{ projections }} AS projections
    JOIN {{ layout }} AS layout ON layout.sequence = projections.sequence AND layout.database_item = projections.database_item
    JOIN {{ blocks }} AS blocks ON blocks.block = layout.block
)
{%- endset %}
SELECT cells.*, items.item AS pattern
FROM (
    SELECT {{ words_of_marks(words) }}, min(block) AS block, cell
    FROM (
        SELECT
            block,
            {{ sql.sparse('(first_cell + member)') }} AS cell,
            (place - 1) % {{ words }} AS word,
            {{ sql.bit('low_bit + %s' % sql.quotient('place - 1', words)) }} AS mark
        FROM {{ sql.members(placed, 'block, first_cell, low_bit', 'ranks') }} AS members
    ) AS marked
    GROUP BY cell
) AS cells
JOIN {{ blocks }} AS blocks ON blocks.block = cells.block
JOIN {{ items }} AS items ON items.part = blocks.part AND items.rank = cell - first_cell
ORDER BY pattern ASC, block ASC
{% endmacro %}

{# The candidates as packed.sql takes them: a parent is a pattern in one database, and an item is its rank. #}
{% macro candidates(candidates, items, stride) %}
SELECT pattern, CAST(parent AS BIGINT) * {{ stride }} + rarest AS parent, items.rank AS item, joins
FROM {{ candidates }} AS candidates
JOIN {{ items }} AS items ON items.item = candidates.item
{% endmacro %}
