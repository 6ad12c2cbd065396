{# Counts pairs straight from the baskets, since most pairs of many items never occur. starts.sql has the terms.

   Each of the `partnered` starts gives a pair with each partner, so [1, 4, 6] gives (4, 1), (6, 1) and (6, 4). They are
   hashed, or counted in an array, or sifted in one first. If they are many, the parents are shared out among rounds.
   Partners up to the code `after` are counted apart: by head.sql, or in an array of their own.
   A count `by_group` has an n_test too (see groups.sql). #}
{% set IN_TEST = {'in_test': 'CAST(basket & 1 AS SMALLINT)'} %}

{# One row per frequent pair of one round: parent, sibling, n. An engine may go to the `baskets` rather than the `partnered` starts. #}
{% macro hashed(partnered, baskets, stride, least_n, rounds, round, by_group=false) %}
SELECT {{ _ends_of('pair', stride) }}, count(*) AS n{{ ', CAST(sum(in_test) AS BIGINT) AS n_test' if by_group }}
FROM {{ numbered_instances(_of_round(partnered, rounds, round), stride, IN_TEST if by_group else {}) }} AS numbered
GROUP BY pair
HAVING count(*) >= {{ least_n }}
{% endmacro %}

{# The same for the pairs of items that a recount wants, whatever their counts. #}
{% macro among_wanted(partnered, wanted, stride) %}
SELECT {{ _ends_of('numbered.pair', stride) }}, count(*) AS n
FROM {{ numbered_instances(partnered, stride) }} AS numbered
JOIN {{ sql.lookup(wanted, 'pair') }} AS wanted ON wanted.pair = numbered.pair
GROUP BY numbered.pair
{% endmacro %}

{# One row per parent of one round and bucket of its partners that is in at least `least_n` baskets: parent, bucket, n.
   The counts are cells of an array, with `width` buckets for each of `parents`. #}
{% macro in_array(partnered, parents, width, least_n, rounds, round, by_group=false) %}
{% set row = sql.dense(sql.quotient('parent', rounds), parents // rounds + 1) %}
SELECT CAST(array_row AS BIGINT) * {{ rounds }} + {{ round }} AS parent, CAST(bucket AS INTEGER) AS bucket, n{{ ', n_test' if by_group }}
FROM (
    SELECT array_row, {{ sql.bucket('partner', width) }} AS bucket, count(*) AS n{{ ', CAST(sum(in_test) AS BIGINT) AS n_test' if by_group }}
    FROM {{ _instances(_of_round(partnered, rounds, round), dict(IN_TEST if by_group else {}, array_row=row)) }} AS instances
    GROUP BY 1, 2
    HAVING count(*) >= {{ least_n }}
) AS cells
{% endmacro %}

{# The frequent pairs, where each partner past `after` had a bucket of its own: parent, sibling, n. #}
{% macro of_cells(cells, roots, after, width, by_group=false) %}
SELECT cells.parent, roots.id + roots.code - ((bucket + {{ width - (after + 1) % width }}) % {{ width }} + {{ after + 1 }}) AS sibling,
    cells.n{{ ', cells.n_test' if by_group }}
FROM {{ cells }} AS cells
JOIN {{ roots }} AS roots ON roots.id = cells.parent
{% endmacro %}

{# The same where partners shared buckets. No pair is frequent unless its bucket is (Park, Chen and Yu), so only those
   in the full `cells` are counted. #}
{% macro sifted(partnered, cells, stride, width, least_n, by_group=false) %}
{% set carried = {'first_pair': _first_pair(stride), 'first_cell': 'CAST(parent AS BIGINT) * %d' % width} %}
SELECT {{ _ends_of('pair', stride) }}, n{{ ', n_test' if by_group }}
FROM (
    SELECT first_pair - partner AS pair, count(*) AS n{{ ', CAST(sum(in_test) AS BIGINT) AS n_test' if by_group }}
    FROM (
        SELECT first_pair, partner, first_cell + {{ sql.bucket('partner', width) }} AS cell{{ ', in_test' if by_group }}
        FROM {{ _instances(partnered, dict(carried, **IN_TEST) if by_group else carried) }} AS instances
    ) AS bucketed
    JOIN {{ sql.lookup('(SELECT parent * %d + bucket AS cell FROM %s)' % (width, cells), 'cell') }} AS cells
        ON cells.cell = bucketed.cell
    GROUP BY 1
    HAVING count(*) >= {{ least_n }}
) AS counts
{% endmacro %}

{# All the pairs of the parents whose rounds are `done`, each with an id: those of the rounds' `tables`, and of the commonest partners. #}
{% macro numbered(tables, of_commonest, rounds, done, by_group=false) %}
{% for counts in tables + ([of_commonest] if of_commonest else []) %}
{{ 'UNION ALL' if not loop.first }}
SELECT {{ sql.row_key(counts) }} * {{ loop.length }} + {{ loop.index0 }} AS id, parent, sibling, n{{ ', n_test' if by_group }} FROM {{ counts }}
{% endfor %}
{% if of_commonest and rounds > 1 %}
WHERE parent % {{ rounds }} IN ({{ done | join(', ') }})
{% endif %}
{% endmacro %}

{# The numbers of the pairs of items that a recount wants. #}
{% macro wanted(pairs, roots, stride) %}
SELECT DISTINCT {{ _number('earlier.id', 'later.id', stride) }} AS pair
FROM {{ pairs }} AS pairs
JOIN {{ roots }} AS earlier ON earlier.item = pairs.item
JOIN {{ roots }} AS later ON later.item = pairs.other
{% endmacro %}

{# One row per pair that some candidate is made of: its node's columns, its number and its `partner`'s code. #}
{% macro needed(nodes, roots, stride) %}
SELECT nodes.*, {{ _number('nodes.parent', 'nodes.sibling', stride) }} AS pair, roots.code AS partner
FROM {{ nodes }} AS nodes
JOIN {{ roots }} AS roots ON roots.id = nodes.sibling
{% endmacro %}

{# One row per start and partner in its basket, with the pair's number and the `carried` columns, each given with its
   SQL over a start. #}
{% macro numbered_instances(partnered, stride, carried={}) -%}
(
    SELECT first_pair - partner AS pair{% for name in carried %}, {{ name }}{% endfor %}

    FROM {{ _instances(partnered, dict(carried, first_pair=_first_pair(stride))) }} AS instances
)
{%- endmacro %}

{% macro _instances(partnered, carried) -%}
(
    SELECT *
    FROM (
        SELECT code, {{ carried | join(', ') }}, {{ sql.unnest('partners') }} AS partner
        FROM (
            SELECT
{% for name, value in carried.items() %}
                {{ value }} AS {{ name }},
{% endfor %}
                code,
                partners
            FROM {{ partnered }} AS partnered
        ) AS parents
    ) AS paired
    WHERE partner < code
)
{%- endmacro %}

{% macro _of_round(partnered, rounds, round) -%}
{{ '(SELECT * FROM %s AS partnered WHERE parent %% %d = %d)' % (partnered, rounds, round) if rounds > 1 else partnered }}
{%- endmacro %}

{# A pair is grouped and joined as one number. No class has more than `stride` roots, so no two pairs share one. #}
{% macro _number(parent, sibling, stride) %}CAST({{ parent }} AS BIGINT) * {{ stride }} + {{ sibling }} - {{ parent }}{% endmacro %}
{% macro _first_pair(stride) %}CAST(parent AS BIGINT) * {{ stride }} + code{% endmacro %}
{% macro _ends_of(pair, stride) -%}
{{ sql.quotient(pair, stride) }} AS parent, {{ sql.quotient(pair, stride) }} + {{ pair }} % {{ stride }} AS sibling
{%- endmacro %}
