{# The baskets, as pairs.sql and head.sql read them.

   Each basket becomes a list of its roots' codes (see tree.sql), and a root's id is its class's `base` less its code.
   A start is a root in a basket, as the `parent` of its pairs there. Its partners are the basket's commoner roots.

       basket 7, codes [1, 4, 6]     start 4 has the partner 1, and start 6 has 1 and 4 #}
{% import 'search/groups.sql' as groups %}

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
   the `parents`, and the sum of their n; the same sum for all roots, and for those of the head. #}
{% macro volume(baskets, roots, parents) %}
SELECT *
FROM (
    SELECT coalesce(sum(size), 0) AS start_count, coalesce(sum(size * size), 0) AS squares, coalesce(max(size), 0) AS longest
    FROM (SELECT {{ sql.double(sql.length('codes')) }} AS size FROM {{ baskets }}) AS sizes
) AS of_baskets
CROSS JOIN (
    SELECT coalesce(max(id), 0) AS last_parent, coalesce(sum({{ sql.double('n') }}), 0) AS starts FROM {{ parents }} AS parents
) AS of_parents
CROSS JOIN (
    SELECT
        coalesce(sum({{ sql.double('n') }}), 0) AS occurrences,
        coalesce(sum(CASE WHEN code <= 63 THEN {{ sql.double('n') }} END), 0) AS of_head
    FROM {{ roots }}
) AS of_roots
{% endmacro %}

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

{# The baskets that have two codes or more past `after`, with only those. #}
{% macro past(baskets, after) %}
SELECT *
FROM (
    SELECT basket, base, {{ sql.filter('codes', 'member > %d' % after) }} AS codes
    FROM {{ sql.spread(baskets, 'basket, base, codes', 2) }} AS baskets
) AS cut
WHERE {{ sql.length('codes') }} > 1
{% endmacro %}

{# The baskets, in a form that threads can share. #}
{% macro shared_out(baskets) %}
SELECT * FROM {{ sql.spread(baskets, 'basket, base, codes') }} AS baskets
{% endmacro %}

{# One row per start: its basket's columns, parent, code and its `partners`, which are the basket's codes `up_to` some
   last one. Given `starts`, only those, with any tid that they have. Given `parents`, a relation of ids, only theirs. #}
{% macro with_partners(baskets, starts, parents, by_class, has_tids=false, up_to=none) %}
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
) AS partnered
{% endif %}
{% if parents %}
WHERE parent IN (SELECT id FROM {{ parents }} AS parents)
{% endif %}
{% endmacro %}

{# The ids in one `column` of the pairs, of those whose partner is past `after`. #}
{% macro ids(pairs, column, after=0) %}
SELECT {{ column }} AS id FROM {{ pairs }} AS pairs{{ ' WHERE partner > %d' % after if after }}
{% endmacro %}

{# The roots with those ids. #}
{% macro among(roots, ids) %}
SELECT * FROM {{ roots }} WHERE id IN (SELECT id FROM {{ ids }} AS ids)
{% endmacro %}

{# One row per start, with its `tid`, which numbers its parent's baskets from 0, and any mask of head.sql. #}
{% macro numbered_starts(partnered, rows, has_masks, by_group=false) %}
SELECT
{% if has_masks %}
    m0,
{% endif %}
    basket,
    parent,
    code,
    CAST({{ groups.tid(rows) if by_group else sql.place_among('parent', 'basket', rows) }} AS INTEGER) AS tid
FROM {{ partnered }} AS partnered
{% endmacro %}
