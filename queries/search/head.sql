{# The head: the 63 commonest roots, which are in most frequent pairs. Their pairs come from bits, and none is listed.

   Each basket has a mask of its head roots. Stack the masks of one parent's baskets, and each column is the bitmap of
   a pair. So the work is to transpose them, 63 by 63 bits at a time.

       baskets of x     c b a          bitmaps    tid 2 1 0
       tid 0            0 1 1          xa             1 1 1    n 3
       tid 1            1 0 1          xb             0 0 1    n 1
       tid 2            0 0 1          xc             0 1 0    n 1

   Bit 0 of a mask is for code 1. starts.sql has the other terms. #}
{% import 'search/groups.sql' as groups %}

{# The baskets, each with its mask as m0. Of their codes, only those past `after` are left. #}
{% macro masked(baskets, after=0) %}
SELECT
    {{ sql.bit_or_of('baskets.codes', 'CASE WHEN member <= 63 THEN %s ELSE 0 END' % sql.bit('member - 1')) }} AS m0,
    basket,
    base,
    {{ sql.filter('codes', 'member > %d' % after) if after else 'codes' }} AS codes
FROM {{ sql.spread(baskets, 'basket, base, codes', 20) }} AS baskets
{% endmacro %}

{# One row per parent and run of 63 of its baskets: parent, run, and a list of 63 `bitmaps`. First seven baskets are
   interleaved: in s<k>, field j has their bits for the mask's bit 7j + k. Then nine such fields make a word. #}
{% macro transposed(starts) %}
{% set field_starts = (2 ** 63 - 1) // 127 %}
WITH sevens AS (
    SELECT
{% for k in range(7) %}
        bit_or(((m0 >> {{ k }}) & {{ field_starts }}) * one) AS s{{ k }},
{% endfor %}
        {{ sql.sparse('parent') }} AS parent,
        seven
    FROM (
        SELECT parent, m0, {{ sql.quotient('tid', 7) }} AS seven, {{ sql.bit('tid % 7') }} AS one
        FROM {{ starts }}
        WHERE code > 1 AND m0 <> 0
    ) AS placed
    GROUP BY {{ sql.sparse('parent') }}, seven
)
SELECT
    {{ sql.sparse('parent') }} AS parent,
    run,
    {% set bitmaps %}
        {% for bit in range(63) %}
        bit_or(((s{{ bit % 7 }} >> {{ bit // 7 * 7 }}) & 127) * one){{ ',' if not loop.last }}
        {% endfor %}
    {% endset %}
    {{ sql.list(bitmaps) }} AS bitmaps
FROM (SELECT *, {{ sql.quotient('seven', 9) }} AS run, {{ sql.bit('seven % 9 * 7') }} AS one FROM sevens) AS placed
GROUP BY {{ sql.sparse('parent') }}, run
{% endmacro %}

{# One row per frequent pair whose partner is in the head: parent, sibling, n. #}
{% macro counts(transposed, roots, least_n, by_group=false) %}
{% set columns = 'parent * 63 - 1 AS first_cell, %s AS of_test' % groups.of_test('run', 1) %}
SELECT roots.id AS parent, roots.id + roots.code - partner AS sibling, cells.n{{ ', cells.n_test' if by_group }}
FROM (
    SELECT {{ sql.quotient('cell', 63) }} AS parent, cell % 63 + 1 AS partner, n{{ ', n_test' if by_group }}
    FROM (
        SELECT
            CAST({{ sql.dense('first_cell + place', roots.rows and (roots.rows + 1) * 63) }} AS BIGINT) AS cell,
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
{% macro bitmaps(transposed, needed, words) %}
SELECT
    {{ sql.sparse('id') }} AS node,
{% for index in range(words) %}
    bit_or(CASE WHEN run % {{ words }} = {{ index }} THEN bits ELSE 0 END) AS b{{ index }},
{% endfor %}
    CAST({{ sql.quotient('run', words) }} AS INTEGER) AS word
FROM (
    SELECT needed.id, run, {{ sql.element('bitmaps', 'needed.partner') }} AS bits
    FROM {{ transposed }} AS transposed
    JOIN {{ sql.lookup('(SELECT * FROM %s WHERE partner <= 63)' % needed, 'id', 'parent', 'partner') }} AS needed
        ON needed.parent = transposed.parent
) AS picked
WHERE bits <> 0
GROUP BY 1, {{ words + 2 }}
{% endmacro %}
