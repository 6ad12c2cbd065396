{# Counts pairs straight from the baskets, since most pairs of many items never occur.

   Each basket becomes a list of roots (see tree.sql), and gives each of its pairs once: the earlier root is the
   `parent` and the later its `sibling`. So [1, 4, 6] gives (1, 4), (1, 6) and (4, 6). A pair is grouped as one
   integer. A start is a root in a basket, as the parent of its pairs there; pruning may spare only some.

   If there are many pairs, the parents are shared out among rounds. #}

{# One row per basket and root in it that is worth extending. The tails sum up the roots that come later in the
   basket. #}
{% macro starts(pruning, occurrences, roots, extended) %}
SELECT *
FROM (
    SELECT
{% if pruning.start_tests %}
    {% for name, aggregate in pruning.tails.items() %}
        {{ aggregate }} OVER later AS {{ name }},
    {% endfor %}
    {% for feature in pruning.features %}
        roots.{{ feature }},
    {% endfor %}
        roots.n_total,
{% endif %}
        occurrences.basket,
        roots.item,
        roots.parent AS class,
        roots.id AS parent
    FROM {{ occurrences }} AS occurrences
    JOIN {{ roots }} AS roots ON roots.item = occurrences.item
{% if pruning.start_tests %}
    WINDOW later AS (
        PARTITION BY occurrences.basket ORDER BY roots.id DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
    )
{% endif %}
) AS starts
{% if extended is not sameas roots %}
WHERE parent IN (SELECT id FROM {{ extended }} AS extended)
{% endif %}
{% endmacro %}

{# One row per basket and root that may start a pair in it. #}
{% macro kept_starts(starts) %}
SELECT basket, item, class, CAST(parent AS INTEGER) AS parent FROM {{ starts }} AS starts
{% endmacro %}

{# One row per basket with two roots or more. Given the pairs `needed`, it lists only their siblings. #}
{% macro baskets(by_class, roots, occurrences, needed) %}
SELECT
    occurrences.basket,
{% if by_class %}
    roots.parent AS class,
{% endif %}
    {{ sql.collect('CAST(roots.id AS INTEGER)') }} AS roots
FROM {{ occurrences }} AS occurrences
JOIN (
    SELECT id, parent, item FROM {{ roots }}{{ ' WHERE id IN (SELECT sibling FROM %s)' % needed if needed }}
) AS roots ON roots.item = occurrences.item
GROUP BY occurrences.basket{{ ', roots.parent' if by_class }}
HAVING count(*) > 1
{% endmacro %}

{# The last root that starts a pair, how many roots and pairs the baskets hold, and the longest basket. #}
{% macro volume(roots, baskets, starts) %}
WITH sizes AS (SELECT basket, {{ sql.length('roots') }} AS size FROM {{ baskets }})
SELECT
{% if starts %}
    (SELECT coalesce(max(parent), 0) FROM {{ starts }}),
{% else %}
    {{ roots.rows }},
{% endif %}
    coalesce(sum({{ sql.double('size') }}), 0),
    coalesce(sum(least({{ sql.double('size') }} / 2, {{ 'coalesce(starts.parents, 0)' if starts else 'size' }}) * (size - 1)), 0),
    coalesce(max(size), 0)
FROM sizes
{% if starts %}
LEFT JOIN (SELECT basket, count(*) AS parents FROM {{ starts }} GROUP BY basket) AS starts ON starts.basket = sizes.basket
{% endif %}
{% endmacro %}

{# The numbers of the pairs that a recount needs. #}
{% macro wanted(wanted, roots, stride) %}
SELECT DISTINCT {{ first_pair('earlier.id', stride) }} + later.id AS pair
FROM {{ wanted }} AS wanted
JOIN {{ roots }} AS earlier ON earlier.item = wanted.item
JOIN {{ roots }} AS later ON later.item = wanted.other
{% endmacro %}

{# One row per pair of one round that is in at least `least_n` baskets: parent, sibling, n. #}
{% macro frequent(baskets, starts, by_class, stride, least_n, rounds, round) %}
{{ _counted(baskets, starts, by_class, stride, least_n, rounds, round, none) }}
{% endmacro %}

{# The same, among the `wanted` pairs only. #}
{% macro frequent_among(wanted, baskets, starts, by_class, stride, least_n, rounds) %}
{{ _counted(baskets, starts, by_class, stride, least_n, rounds, 0, wanted) }}
{% endmacro %}

{% macro _counted(baskets, starts, by_class, stride, least_n, rounds, round, wanted) %}
{% set first_bucket = 'CAST(%s %% %d AS INTEGER)' % (sql.hash('parent'), rounds.buckets) %}
{% set bucket = sql.remainder('first_bucket + sibling', rounds.buckets) %}
WITH
{% if rounds.sifts %}
{# No pair is frequent unless its bucket is (Park, Chen and Yu). #}
full_buckets AS (
    SELECT {{ bucket }} AS bucket
    FROM {% call instances(baskets, starts, by_class, ['first_bucket'], rounds.count, round) %}{{ first_bucket }} AS first_bucket{% endcall %}
    GROUP BY 1
    HAVING count(*) >= {{ least_n }}
),
{% endif %}
numbered AS (
    SELECT first_pair + sibling AS pair, {{ bucket }} AS bucket
    FROM {% call instances(baskets, starts, by_class, ['first_pair', 'first_bucket'], rounds.count, round) %}
        {{ first_pair('parent', stride, rounds.count) }} AS first_pair,
        {{ first_bucket }} AS first_bucket
    {% endcall %}
),
counts AS (
    SELECT CAST({{ sql.dense('numbered.pair', rounds.array_length) }} AS BIGINT) AS pair, count(*) AS n
    FROM numbered
{% if rounds.sifts %}
    JOIN {{ sql.lookup('full_buckets', 'bucket') }} AS buckets ON buckets.bucket = numbered.bucket
{% elif wanted %}
    JOIN {{ sql.lookup(wanted, 'pair') }} AS wanted ON wanted.pair = numbered.pair
{% endif %}
    GROUP BY {{ sql.dense('numbered.pair', rounds.array_length) }}
    HAVING count(*) >= {{ least_n }}
)
SELECT parent, parent + gap AS sibling, n
FROM (
    SELECT {{ sql.quotient('pair', stride) }} * {{ rounds.count }} + {{ round }} AS parent, pair % {{ stride }} AS gap, n
    FROM counts
) AS pairs
{% endmacro %}

{# The pairs of several rounds, numbered. #}
{% macro of_rounds(rounds) %}
{% for counts in rounds %}
{{ 'UNION ALL' if not loop.first }}
SELECT {{ sql.row_key(counts) }} * {{ loop.length }} + {{ loop.index0 }} AS id, parent, sibling, n FROM {{ counts }}
{% endfor %}
{% endmacro %}

{# The pairs that some candidate is made of, with the numbers that they have in the baskets. #}
{% macro needed(needed, stride) %}
SELECT needed.*, {{ first_pair('parent', stride) }} + sibling AS pair FROM {{ needed }} AS needed
{% endmacro %}

{# The starts of the pairs `needed`. `tid` numbers each parent's baskets from 0. #}
{% macro numbered_starts(by_class, roots, starts, needed) %}
SELECT
    basket,
{% if by_class %}
    roots.class,
{% endif %}
    roots.parent,
    CAST({{ sql.place_among('roots.parent', 'basket', starts.rows) }} AS INTEGER) AS tid
FROM {{ starts }} AS starts
JOIN (
    SELECT item, parent AS class, CAST(id AS INTEGER) AS parent
    FROM {{ roots }}
    WHERE id IN (SELECT parent FROM {{ needed }})
) AS roots ON roots.item = starts.item
{% endmacro %}

{# A relation with a row for each of the `baskets` and pair of roots in it: `parent`, and the later `sibling`.
   The caller's select list works out the `carried` columns, once for each parent and basket. Given `starts`,
   only they are parents, and given `rounds`, only one `round`'s share. #}
{% macro instances(baskets, starts, by_class, carried, rounds=1, round=0) %}
(
    SELECT *
    FROM (
        SELECT parent, {{ carried | join(', ') }}, {{ sql.unnest('roots') }} AS sibling
        FROM (
            SELECT
                roots,
                parent,
                {{ caller() | trim | indent(16) }}
            FROM (
{% if starts %}
                SELECT baskets.roots, starts.*
                FROM {{ starts }} AS starts
                JOIN {{ baskets }} AS baskets
                    ON baskets.basket = starts.basket{{ ' AND baskets.class = starts.class' if by_class }}
{% else %}
                SELECT roots, {{ sql.unnest('roots') }} AS parent FROM {{ sql.spread(baskets, 'roots') }} AS baskets
{% endif %}
            ) AS started
{% if rounds > 1 %}
            WHERE parent % {{ rounds }} = {{ round }}
{% endif %}
        ) AS parents
    ) AS partners
    WHERE sibling > parent
) AS instances
{% endmacro %}

{# A pair's number is this plus its sibling. No class has more than `stride` roots, so no two pairs share one. #}
{% macro first_pair(parent, stride, rounds=1) -%}
CAST({{ sql.quotient(parent, rounds) if rounds > 1 else parent }} AS BIGINT) * {{ stride }} - {{ parent }}
{%- endmacro %}
