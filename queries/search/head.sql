{# The head: the commonest roots, which are in most frequent pairs. Their pairs come from bits, and none is listed.

   Each basket has a mask of its head roots. Stack the masks of one parent's baskets, and each column is the bitmap of
   a pair. So the work is to transpose them, 63 by 63 bits at a time.

       baskets of x     c b a          bitmaps    tid 2 1 0
       tid 0            0 1 1          xa             1 1 1    n 3
       tid 1            1 0 1          xb             0 0 1    n 1
       tid 2            0 0 1          xc             0 1 0    n 1

   There are `masks` columns m0, m1, ... Bit 0 of m0 is for code 1. starts.sql has the other terms. #}
{% import 'search/groups.sql' as groups %}

{# The baskets, with their masks. Of their codes, only those past `after` are left. #}
{% macro masked(baskets, masks, after=0) %}
SELECT
{% for index in range(masks) %}
    {% set bit = 'CASE WHEN member BETWEEN %d AND %d THEN %s ELSE 0 END'
        % (63 * index + 1, 63 * index + 63, sql.bit('member - %d' % (63 * index + 1))) %}
    {{ sql.bit_or_of('baskets.codes', bit) }} AS m{{ index }},
{% endfor %}
    basket,
    base,
    {{ sql.filter('codes', 'member > %d' % after) if after else 'codes' }} AS codes
FROM {{ sql.spread(baskets, 'basket, base, codes', 20) }} AS baskets
{% endmacro %}

{# One row per parent, mask and run of 63 of its baskets: parent, mask_index, run, and a list of 63 `bitmaps`.
   First seven baskets are interleaved: in s<k>, field j has their bits for the mask's bit 7j + k. Then nine such fields
   make a word. #}
{% macro transposed(starts, masks) %}
{% set field_starts = (2 ** 63 - 1) // 127 %}
WITH stacked AS (
{% for index in range(masks) %}
    {{ 'UNION ALL' if index }}
    SELECT parent * {{ masks }} + {{ index }} AS stack, tid, m{{ index }} AS mask
    FROM {{ starts }}
    WHERE code > {{ 63 * index + 1 }} AND m{{ index }} <> 0
{% endfor %}
),
sevens AS (
    SELECT
{% for k in range(7) %}
        bit_or(((mask >> {{ k }}) & {{ field_starts }}) * one) AS s{{ k }},
{% endfor %}
        {{ sql.sparse('stack') }} AS stack,
        seven
    FROM (SELECT stack, mask, {{ sql.quotient('tid', 7) }} AS seven, {{ sql.bit('tid % 7') }} AS one FROM stacked) AS placed
    GROUP BY {{ sql.sparse('stack') }}, seven
)
SELECT
    {{ sql.quotient(sql.sparse('stack'), masks) }} AS parent,
    {{ sql.sparse('stack') }} % {{ masks }} AS mask_index,
    run,
    {% set bitmaps %}
        {% for bit in range(63) %}
        bit_or(((s{{ bit % 7 }} >> {{ bit // 7 * 7 }}) & 127) * one){{ ',' if not loop.last }}
        {% endfor %}
    {% endset %}
    {{ sql.list(bitmaps) }} AS bitmaps
FROM (SELECT *, {{ sql.quotient('seven', 9) }} AS run, {{ sql.bit('seven % 9 * 7') }} AS one FROM sevens) AS placed
GROUP BY {{ sql.sparse('stack') }}, run
{% endmacro %}

{# One row per frequent pair whose partner is in the head: parent, sibling, n. #}
{% macro counts(transposed, roots, masks, least_n, by_group=false) %}
{% set columns = '(parent * %d + mask_index) * 63 - 1 AS first_cell, %s AS of_test' % (masks, groups.of_test('run', 1)) %}
SELECT roots.id AS parent, roots.id + roots.code - partner AS sibling, cells.n{{ ', cells.n_test' if by_group }}
FROM (
    SELECT {{ sql.quotient('cell', 63 * masks) }} AS parent, cell % {{ 63 * masks }} + 1 AS partner, n{{ ', n_test' if by_group }}
    FROM (
        SELECT
            CAST({{ sql.dense('first_cell + place', roots.rows and (roots.rows + 1) * 63 * masks) }} AS BIGINT) AS cell,
{% if by_group %}
            CAST(sum({{ sql.popcount('member') }} * of_test) AS BIGINT) AS n_test,
{% endif %}
            CAST(sum({{ sql.popcount('member') }}) AS BIGINT) AS n
        FROM {{ sql.members(transposed, columns, 'bitmaps') }} AS words
        GROUP BY 1
    ) AS counts
    WHERE n >= {{ least_n }}
) AS cells
JOIN {{ roots }} AS roots ON roots.id = cells.parent
WHERE partner < roots.code
{% endmacro %}

{# The rows of bitmaps.sql for those of the pairs `needed` whose partner is in the head. #}
{% macro bitmaps(transposed, needed, masks, words) %}
SELECT
    {{ sql.sparse('id') }} AS node,
{% for index in range(words) %}
    bit_or(CASE WHEN run % {{ words }} = {{ index }} THEN bits ELSE 0 END) AS b{{ index }},
{% endfor %}
    CAST({{ sql.quotient('run', words) }} AS INTEGER) AS word
FROM (
    SELECT needed.id, run, {{ sql.element('bitmaps', 'needed.place') }} AS bits
    FROM {{ transposed }} AS transposed
    JOIN {{ sql.lookup(
        '(SELECT id, parent * %d + %s AS stack, (partner - 1) %% 63 + 1 AS place FROM %s WHERE partner <= %d)'
            % (masks, sql.quotient('partner - 1', 63), needed, 63 * masks),
        'id', 'stack', 'place') }} AS needed
        ON needed.stack = transposed.parent * {{ masks }} + mask_index
) AS picked
WHERE bits <> 0
GROUP BY 1, {{ words + 2 }}
{% endmacro %}
