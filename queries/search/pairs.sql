{# Counts pairs straight from the baskets, since most pairs of many items never occur.

   Each basket becomes a list of its roots' codes (see tree.sql), and gives each of its pairs once: the rarer root is
   the `parent`, and the commoner its sibling, the `partner`. So [1, 4, 6] gives (4, 1), (6, 1) and (6, 4). A root's id
   is its class's `base` less its code. A start is a root in a basket, as the parent of its pairs there.

   The `head` commonest codes are left to head.sql. If there are many pairs, the parents are shared out among rounds.
   A count `by_group` has an n_test too (see groups.sql). #}
{% import 'search/groups.sql' as groups %}
{% set IN_TEST = {'in_test': 'CAST(basket & 1 AS SMALLINT)'} %}

{# One row per basket and root in it. The tails sum up the roots that come later in the basket, for pruning to test. #}
{% macro starts(occurrences, roots, extended, features, tails) %}
SELECT *
FROM (
    SELECT
{% for name, aggregate in tails.items() %}
        {{ aggregate }} OVER later AS {{ name }},
{% endfor %}
{% for feature in features %}
        roots.{{ feature }},
{% endfor %}
        roots.n_total,
        occurrences.basket,
        CAST(roots.id AS INTEGER) AS parent,
        roots.code
    FROM {{ occurrences }} AS occurrences
    JOIN {{ roots }} AS roots ON roots.item = occurrences.item
    WINDOW later AS (
        PARTITION BY occurrences.basket ORDER BY roots.id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
) AS starts
WHERE parent IN (SELECT id FROM {{ extended }} AS extended)
{% endmacro %}

{# One row per start: basket, parent, code. #}
{% macro bare_starts(starts) %}
SELECT basket, parent, code FROM {{ starts }} AS starts
{% endmacro %}

{# One row per basket and class with two of the roots or more: basket, base, codes. #}
{% macro baskets(occurrences, roots, stride) %}
SELECT basket, base, {{ sql.collect('code') }} AS codes
FROM {{ occurrences }} AS occurrences
JOIN (
    SELECT item, CAST(id + code AS INTEGER) AS base, {{ sql.narrow('code', stride) }} AS code FROM {{ roots }} AS roots
) AS roots ON roots.item = occurrences.item
GROUP BY basket, base
HAVING count(*) > 1
{% endmacro %}

{# The same for every basket, from its list of items, if all the roots are of one class. #}
{% macro recoded_baskets(lists, roots, stride) %}
SELECT basket, {{ stride + 1 }} AS base, {{ sql.filter(sql.picked('all_codes', 'items'), 'member > 0') }} AS codes
FROM {{ sql.spread(lists, 'basket, items', 2) }} AS lists
CROSS JOIN (
    SELECT {{ sql.collect_in_order(sql.narrow('coalesce(code, 0)', stride), 'number') }} AS all_codes
    FROM {{ sql.numbers('(SELECT coalesce(max(item), 0) FROM %s AS roots)' % roots) }} AS numbers
    LEFT JOIN {{ roots }} AS roots ON roots.item = number + 1
) AS by_item
{% endmacro %}

{# One row: how many roots the baskets hold, the sum of the squares of their sizes, and the greatest size; the last of
   the `parents`, and the sum of their n; the same sum for all roots, and for those of each of the first `masks`. #}
{% macro volume(baskets, roots, parents, masks) %}
SELECT *
FROM (
    SELECT coalesce(sum(size), 0) AS lines, coalesce(sum(size * size), 0) AS squares, coalesce(max(size), 0) AS longest
    FROM (SELECT {{ sql.double(sql.length('codes')) }} AS size FROM {{ baskets }}) AS sizes
) AS of_baskets
CROSS JOIN (
    SELECT coalesce(max(id), 0) AS last_parent, coalesce(sum({{ sql.double('n') }}), 0) AS starts FROM {{ parents }} AS parents
) AS of_parents
CROSS JOIN (
    SELECT
        coalesce(sum({{ sql.double('n') }}), 0) AS occurrences
{% for index in range(masks) %}
        , coalesce(sum(CASE WHEN {{ sql.quotient('code - 1', 63) }} = {{ index }} THEN {{ sql.double('n') }} END), 0) AS m{{ index }}
{% endfor %}
    FROM {{ roots }}
) AS of_roots
{% endmacro %}

{# One row per start: its basket's columns, parent, code and its `partners`, which are the basket's codes `up_to` some
   last one. Given `starts`, only those, with any tid that they have. Given `parents`, a relation of ids, only theirs. #}
{% macro lines(baskets, starts, parents, by_class, has_tids=false, up_to=none) %}
{% set listed %}
(SELECT *, {{ sql.filter('codes', 'member <= %d' % up_to) if up_to else 'codes' }} AS partners FROM {{ baskets }} AS baskets)
{%- endset %}
{% if starts %}
SELECT baskets.*, starts.parent, starts.code{{ ', starts.tid' if has_tids }}
FROM {{ starts }} AS starts
JOIN {{ listed }} AS baskets
    ON baskets.basket = starts.basket{{ ' AND baskets.base = starts.parent + starts.code' if by_class }}
{% else %}
SELECT *
FROM (
    SELECT *, CAST(base - code AS INTEGER) AS parent
    FROM (SELECT *, {{ sql.unnest('codes') }} AS code FROM {{ listed }} AS baskets) AS listed
) AS lines
{% endif %}
{% if parents %}
WHERE parent IN (SELECT id FROM {{ parents }} AS parents)
{% endif %}
{% endmacro %}

{# The baskets that have codes past `after`, with only those. #}
{% macro past(baskets, after) %}
SELECT basket, base, {{ sql.filter('codes', 'member > %d' % after) }} AS codes
FROM {{ sql.spread(baskets, 'basket, base, codes', 2) }} AS baskets
WHERE {{ sql.greatest_of('baskets.codes') }} > {{ after }}
{% endmacro %}

{# The baskets, in a form that threads can share. #}
{% macro shared_out(baskets) %}
SELECT * FROM {{ sql.spread(baskets, 'basket, base, codes') }} AS baskets
{% endmacro %}

{# One row per frequent pair of one round: parent, sibling, n. An engine may go to the `baskets` rather than their `lines`. #}
{% macro hashed(lines, baskets, stride, least_n, rounds, round, by_group=false) %}
SELECT {{ _ends_of('pair', stride) }}, count(*) AS n{{ ', CAST(sum(in_test) AS BIGINT) AS n_test' if by_group }}
FROM {{ numbered_instances(_of_round(lines, rounds, round), stride, IN_TEST if by_group else {}) }} AS numbered
GROUP BY pair
HAVING count(*) >= {{ least_n }}
{% endmacro %}

{# The same for the pairs of items that a recount wants, whatever their counts. #}
{% macro among_wanted(lines, wanted, stride) %}
SELECT {{ _ends_of('numbered.pair', stride) }}, count(*) AS n
FROM {{ numbered_instances(lines, stride) }} AS numbered
JOIN {{ sql.lookup(wanted, 'pair') }} AS wanted ON wanted.pair = numbered.pair
GROUP BY numbered.pair
{% endmacro %}

{# One row per parent of one round and bucket of its partners that is in at least `least_n` baskets: parent, bucket, n.
   The counts are cells of an array, with `width` buckets for each of `parents`. #}
{% macro in_array(lines, parents, width, least_n, rounds, round, by_group=false) %}
{% set row = sql.dense(sql.quotient('parent', rounds), parents // rounds + 1) %}
SELECT CAST(array_row AS BIGINT) * {{ rounds }} + {{ round }} AS parent, CAST(bucket AS INTEGER) AS bucket, n{{ ', n_test' if by_group }}
FROM (
    SELECT array_row, {{ sql.bucket('partner', width) }} AS bucket, count(*) AS n{{ ', CAST(sum(in_test) AS BIGINT) AS n_test' if by_group }}
    FROM {{ _instances(_of_round(lines, rounds, round), dict(IN_TEST if by_group else {}, array_row=row)) }} AS instances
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
{% macro sifted(lines, cells, stride, width, least_n, by_group=false) %}
{% set carried = {'first_pair': _first_pair(stride), 'first_cell': 'CAST(parent AS BIGINT) * %d' % width} %}
SELECT {{ _ends_of('pair', stride) }}, n{{ ', n_test' if by_group }}
FROM (
    SELECT first_pair - partner AS pair, count(*) AS n{{ ', CAST(sum(in_test) AS BIGINT) AS n_test' if by_group }}
    FROM (
        SELECT first_pair, partner, first_cell + {{ sql.bucket('partner', width) }} AS cell{{ ', in_test' if by_group }}
        FROM {{ _instances(lines, dict(carried, **IN_TEST) if by_group else carried) }} AS instances
    ) AS bucketed
    JOIN {{ sql.lookup('(SELECT parent * %d + bucket AS cell FROM %s)' % (width, cells), 'cell') }} AS cells
        ON cells.cell = bucketed.cell
    GROUP BY 1
    HAVING count(*) >= {{ least_n }}
) AS counts
{% endmacro %}

{# All the pairs of the parents whose rounds are `done`, each with an id: those of the rounds' `tables`, and of the head. #}
{% macro numbered(tables, of_head, rounds, done, by_group=false) %}
{% for counts in tables + ([of_head] if of_head else []) %}
{{ 'UNION ALL' if not loop.first }}
SELECT {{ sql.row_key(counts) }} * {{ loop.length }} + {{ loop.index0 }} AS id, parent, sibling, n{{ ', n_test' if by_group }} FROM {{ counts }}
{% endfor %}
{% if of_head and rounds > 1 %}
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

{# The ids in one `column` of the pairs, of those whose partner is past `after`. #}
{% macro ids(pairs, column, after=0) %}
SELECT {{ column }} AS id FROM {{ pairs }} AS pairs{{ ' WHERE partner > %d' % after if after }}
{% endmacro %}

{# The roots with those ids. #}
{% macro among(roots, ids) %}
SELECT * FROM {{ roots }} WHERE id IN (SELECT id FROM {{ ids }} AS ids)
{% endmacro %}

{# One row per start, with its `tid`, which numbers its parent's baskets from 0, and the `masks` of head.sql. #}
{% macro numbered_starts(lines, rows, masks, by_group=false) %}
SELECT
{% for index in range(masks) %}
    m{{ index }},
{% endfor %}
    basket,
    parent,
    code,
    CAST({{ groups.tid(rows) if by_group else sql.place_among('parent', 'basket', rows) }} AS INTEGER) AS tid
FROM {{ lines }} AS lines
{% endmacro %}

{# One row per start and partner in its basket, with the pair's number and the `carried` columns, each given with its
   SQL over a start. #}
{% macro numbered_instances(lines, stride, carried={}) -%}
(
    SELECT first_pair - partner AS pair{% for name in carried %}, {{ name }}{% endfor %}

    FROM {{ _instances(lines, dict(carried, first_pair=_first_pair(stride))) }} AS instances
)
{%- endmacro %}

{% macro _instances(lines, carried) -%}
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
            FROM {{ lines }} AS lines
        ) AS parents
    ) AS paired
    WHERE partner < code
)
{%- endmacro %}

{% macro _of_round(lines, rounds, round) -%}
{{ '(SELECT * FROM %s AS lines WHERE parent %% %d = %d)' % (lines, rounds, round) if rounds > 1 else lines }}
{%- endmacro %}

{# A pair is grouped and joined as one number. No class has more than `stride` roots, so no two pairs share one. #}
{% macro _number(parent, sibling, stride) %}CAST({{ parent }} AS BIGINT) * {{ stride }} + {{ sibling }} - {{ parent }}{% endmacro %}
{% macro _first_pair(stride) %}CAST(parent AS BIGINT) * {{ stride }} + code{% endmacro %}
{% macro _ends_of(pair, stride) -%}
{{ sql.quotient(pair, stride) }} AS parent, {{ sql.quotient(pair, stride) }} + {{ pair }} % {{ stride }} AS sibling
{%- endmacro %}
