{# Numbers the baskets afresh for each class, so that deep bitmaps (see bitmaps.sql) are dense again.

   A node has bits only where its parent has. So the parent's empty places are squeezed out of all its children alike.

       xa    01101001      1111
       xab   01000001  ->  1001
       xac   01101000      1110

   A bit moves down by the number of empty places below it. It gets there in six rounds, by 1, 2, 4, ... 32 places, as
   that number's binary digits say. This is the parallel suffix method of Warren's Hacker's Delight.
   Each round names the one before twice, so MATERIALIZED keeps an optimiser from writing them out as one expression. #}
{% from 'search/masks.sql' import each %}
{% set WORDS_PER_NODE = 2 ** 26 %}

{# One row: how many nodes are `needed`, the rows that their bitmaps would have as they are, and about how many if compacted. #}
{% macro sizes(data, needed, words) %}
SELECT sum(children), sum(children * row_count), sum(children * least(ceil(bits / {{ 48 * words }}), row_count))
FROM (
    SELECT node, count(*) AS row_count, sum({{ sql.double(each(sql.popcount('b@'), words, ' + ')) }}) AS bits
    FROM {{ data }}
    GROUP BY node
) AS parents
JOIN (SELECT parent, {{ sql.double('count(*)') }} AS children FROM {{ needed }} GROUP BY parent) AS classes
    ON classes.parent = parents.node
{% endmacro %}

{# One row per word, called `source`, of the needed nodes' parents. It has the bits that each round moves, and where they
   then go: the row `word`, the column `place`, and up to `one_bit`. Room is left so that no word's bits are split. #}
{% macro moves(data, needed, words) %}
{% set parents = '(SELECT * FROM %s WHERE node IN (SELECT parent FROM %s))' % (data, needed) %}
WITH counted AS (
    SELECT
        source,
        bits,
        CAST(sum({{ sql.popcount('bits') }}) OVER (PARTITION BY node ORDER BY source ASC) AS INTEGER) - {{ sql.popcount('bits') }} AS before,
        64 - max({{ sql.popcount('bits') }}) OVER (PARTITION BY node) AS room
    FROM {{ _single_words(parents, 'node', words) }} AS single_words
),
round_0 AS MATERIALIZED (
    SELECT
        source,
        CASE WHEN room >= 32 THEN {{ sql.quotient('before', 'room') }} ELSE source % {{ WORDS_PER_NODE }} END AS target,
        {{ sql.bit('CASE WHEN room >= 32 THEN before % room ELSE 0 END') }} AS one_bit,
        bits,
        (~bits & {{ 2 ** 62 - 1 }}) * 2 AS gaps
    FROM counted
)
{% for round in range(6) %}
, round_{{ round + 1 }} AS MATERIALIZED (
    SELECT
        source, target, one_bit,
    {% for earlier in range(round) %}
        moved_{{ earlier }},
    {% endfor %}
        bits & odd AS moved_{{ round }},
        {{ _moved('odd', round) }} AS bits,
        gaps & ~odd AS gaps
    FROM {{ _with_odd('round_%d' % round, 32) }} AS parities
)
{% endfor %}
SELECT
    source, {{ each('moved_@', 6) }}, one_bit,
    CAST({{ sql.quotient('target', words) }} AS INTEGER) AS word,
    CAST(target % {{ words }} AS TINYINT) AS place
FROM round_6
{% endmacro %}

{# The bitmaps of the needed nodes, from the same in their parents' numbering, which are `shared`. #}
{% macro compacted(shared, moves, words) %}
WITH round_0 AS (
    SELECT node, bits, moves.*
    FROM {{ _single_words(shared, 'parent', words) }} AS single_words
    JOIN {{ moves }} AS moves ON moves.source = single_words.source
)
{% for round in range(6) %}
, round_{{ round + 1 }} AS {{ 'MATERIALIZED ' if loop.last }}(
    SELECT
        node, word, place, one_bit,
    {% for later in range(round + 1, 6) %}
        moved_{{ later }},
    {% endfor %}
        {{ _moved('moved_%d' % round, round) }} AS bits
    FROM round_{{ round }}
)
{% endfor %}
SELECT {{ sql.sparse('node') }} AS node, {{ each('coalesce(bit_or(bits) FILTER (WHERE place = @), 0) AS b@', words) }}, word
FROM (SELECT node, word, place, bits * one_bit AS bits FROM round_6) AS placed
GROUP BY 1, word
{% endmacro %}

{# One row per word with any bit: node, bits, and `source`, which names that word of the node `owner`. #}
{% macro _single_words(bitmaps, owner, words) -%}
{% set columns = 'node, %s * %d + word * %d - 1 AS first_source' % (owner, WORDS_PER_NODE, words) %}
(
    SELECT node, first_source + place AS source, member AS bits
    FROM {{ sql.members(bitmaps, columns, sql.list(each('b@', words))) }} AS members
    WHERE member <> 0
)
{%- endmacro %}

{# The bits, after those in the `mask` have made this round's move. #}
{% macro _moved(mask, round) %}(bits & ~{{ mask }}) | ((bits & {{ mask }}) >> {{ 2 ** round }}){% endmacro %}

{# The rows, with the places that have an `odd` number of gaps at or below them, counting up to 2 * `reach` places. #}
{% macro _with_odd(rows, reach) -%}
{% if reach %}
(
    SELECT * REPLACE (xor(odd, (odd & {{ 2 ** (63 - reach) - 1 }}) * {{ 2 ** reach }}) AS odd)
    FROM {{ _with_odd(rows, reach // 2) }}
)
{%- else %}
(SELECT *, gaps AS odd FROM {{ rows }})
{%- endif %}
{% endmacro %}
