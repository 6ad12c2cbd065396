{# Matches sequences with a bit for each slot, after SPAM (Ayres and others). Gaps are shifts.

   In p q p r, with the first slot on the right, p is 0101 and r is 1000. The slots after p's first are 1110, so
   <p r> ends at 1110 & 1000. Many short sequences share a block, which is a row of `words` columns w0, w1, ... #}

{# Aggregates: the highest and lowest bit of each field of a block, and the words that hold some marks. #}
{% macro fields() -%}
bit_or({{ sql.bit('low_bit + width - 1') }}) AS tops, bit_or({{ sql.bit('low_bit') }}) AS bottoms
{%- endmacro %}
{% macro words_of_marks(words) -%}
{% for word in range(words) %}{{ ', ' if word }}bit_or(mark * CAST(word = {{ word }} AS INTEGER)) AS w{{ word }}{% endfor %}
{%- endmacro %}

{# One row per sequence, with its place in a block. It has the same field of bits in each word, and
   its slots are dealt to the words in turn: slot s is bit `low_bit + s / words` of word `s % words`. #}
{% macro layout(words, extents, sequences) %}
SELECT
    sequence,
    first_slot,
    width,
    CAST(dense_rank() OVER (ORDER BY width ASC, {{ sql.quotient('place', 'per_block') }} ASC) AS INTEGER) AS block,
    CAST(place % per_block * width AS INTEGER) AS low_bit
FROM (
    SELECT
        sized.*,
        {{ sql.quotient(63, 'width') }} AS per_block,
        row_number() OVER (PARTITION BY width ORDER BY part ASC, signature ASC) - 1 AS place
    FROM (
        SELECT extents.*, sequences.part, CAST({{ sql.quotient('slots - 1', words) }} + 1 AS INTEGER) AS width
        FROM {{ extents }} AS extents
        JOIN {{ sequences }} AS sequences ON sequences.sequence = extents.sequence
    ) AS sized
) AS placed
{% endmacro %}

{# One row per event, with its word and its bit there. #}
{% macro placed(words, events, layout) %}
SELECT
    events.*,
    layout.block,
    CAST((slot - first_slot) % {{ words }} AS INTEGER) AS word,
    {{ sql.bit('low_bit + CAST(%s AS INTEGER)' % sql.quotient('slot - first_slot', words)) }} AS mark
FROM {{ events }} AS events
JOIN {{ layout }} AS layout ON layout.sequence = events.sequence
{% endmacro %}

{# One row per block, with the highest and lowest bit of each field, and `first_cell`, which plus an item
   stands for that item in this block.
   Under a max gap, hop_D_W marks the slots of word W from which the next element may be D slots on. #}
{% macro blocks(stride, hops, words, layout, placed) %}
SELECT fields.*, CAST(fields.block AS BIGINT) * {{ stride }} AS first_cell{% for hop in hops %}{% for word in range(words) %}, hop_{{ hop }}_{{ word }}{% endfor %}{% endfor %}

FROM (SELECT block, {{ fields() }} FROM {{ layout }} GROUP BY block) AS fields
{% if hops %}
JOIN (
    SELECT
    {% for hop in hops %}
        {% for word in range(words) %}
        bit_or(CASE WHEN word = {{ word }} AND {{ hop }} BETWEEN nearest AND farthest THEN marks ELSE 0 END)
            AS hop_{{ hop }}_{{ word }},
        {% endfor %}
    {% endfor %}
        block
    FROM (
        SELECT block, word, earliest - slot AS nearest, latest - slot AS farthest, bit_or(mark) AS marks
        FROM {{ placed }} AS placed
        GROUP BY block, word, earliest - slot, latest - slot
    ) AS alike
    GROUP BY block
) AS hops ON hops.block = fields.block
{% endif %}
{% endmacro %}

{# One row per block and item in it, with the slots of its events. These are the ends of one-item patterns.
   A pattern's rows are neighbours, and stay so as it grows, which makes the joins below twice as fast. #}
{% macro cells(words, placed, stride) %}
SELECT cells.*, CAST(block AS BIGINT) * {{ stride }} + pattern AS cell
FROM (
    SELECT {{ words_of_marks(words) }}, item AS pattern, {{ sql.sparse('block') }} AS block
    FROM {{ placed }} AS placed
    GROUP BY {{ sql.sparse('block') }}, item
) AS cells
ORDER BY pattern ASC, block ASC
{% endmacro %}

{# One row per pattern, way to extend it and block, with the slots where the added item may be.
   In conditional databases, a `parent` is a pattern in one of them. #}
{% macro openings(ends, blocks, has_ties, candidates, words, hops, database_stride=none) %}
{% macro ends_to_extend(joins) %}
FROM {{ sql.spread(ends, '*', 3) }} AS ends
JOIN {{ blocks }} AS blocks ON blocks.block = ends.block
    {% if has_ties %}
WHERE pattern IN (SELECT parent FROM {{ candidates }} AS candidates WHERE joins = {{ joins }})
    {% endif %}
{% endmacro %}
SELECT
{% for word in range(words) %}
    {% if hops %}
        {# A hop moves every field alike, to another word and perhaps some bits up. #}
        {% for hop in hops %}
            {% set from = (word - hop) % words %}
    {{ '| ' if not loop.first }}{{ sql.shift('w%d & hop_%d_%d' % (from, hop, from), (from + hop) // words) }}
        {% endfor %}
        AS w{{ word }},
    {% else %}
    above{% for earlier in range(word) %} | w{{ earlier }}{% endfor %} AS w{{ word }},
    {% endif %}
{% endfor %}
    {{ sql.sparse('CAST(pattern AS BIGINT) * %d + rarest' % database_stride) if database_stride else 'pattern' }} AS parent,
    0 AS joins,
    {{ 'ends.' if hops }}block,
    first_cell,
    tops
{% if hops %}
{{ ends_to_extend(0) }}
{% else %}
FROM (
    {# Taking 1 from a field changes its bits up to the lowest that is set. The others come after a match. #}
    SELECT marked.*, (marks & (marks - bottoms)) | (~(marks | (marks - bottoms))) AS above
    FROM (
        SELECT ends.*, {{ 'rarest, ' if database_stride }}first_cell, tops, bottoms, tops{% for word in range(words) %} | w{{ word }}{% endfor %} AS marks
        {{ ends_to_extend(0) | indent(8) }}
    ) AS marked
) AS passed
{% endif %}
{% if has_ties %}
UNION ALL
SELECT {% for word in range(words) %}w{{ word }}, {% endfor %}pattern, 1 AS joins, ends.block, first_cell, tops
{{ ends_to_extend(1) }}
{% endif %}
{% endmacro %}

{# One row per candidate and block, with the slots where the candidate ends.
   The last join's key is computed from the two tables before it, which keeps any optimizer to this order.
   As a plain column, it may index an array. #}
{% macro matches(words, openings, candidates, has_ties, cells) %}
SELECT
{% for word in range(words) %}
    openings.w{{ word }} & cells.w{{ word }} AS w{{ word }},
{% endfor %}
    openings.pattern,
    openings.block,
    openings.tops
FROM (
    SELECT openings.*, candidates.pattern, {{ sql.sparse('(first_cell + candidates.item)') }} AS cell
    FROM {{ openings }} AS openings
    JOIN {{ candidates }} AS candidates
        ON candidates.parent = openings.parent AND candidates.joins = {{ 'openings.joins' if has_ties else 0 }}
) AS openings
JOIN {{ cells }} AS cells ON cells.cell = openings.cell
{% endmacro %}

{# One row per pattern and block where it occurs, with the slots where it ends. #}
{% macro ends(words, matches) %}
SELECT {% for word in range(words) %}w{{ word }}, {% endfor %}pattern, block
FROM {{ matches }} AS matches
WHERE (w0{% for word in range(1, words) %} | w{{ word }}{% endfor %}) <> 0
{% endmacro %}

{# One row per candidate, with its number of sequences: the fields that have a bit set.
   Adding ones to a field's lower bits carries into its top bit if any of them is set. #}
{% macro counts(words, matches) %}
SELECT pattern, sum({{ sql.popcount('(((marks & (~tops)) + (~tops)) | marks) & tops') }}) AS n
FROM (
    SELECT pattern, tops, w0{% for word in range(1, words) %} | w{{ word }}{% endfor %} AS marks
    FROM {{ matches }} AS matches
) AS marked
GROUP BY pattern
{% endmacro %}
