{# High-utility itemsets: those whose value reaches a threshold, however rare they are.

   A set can be worth more than its parts, so its own value prunes nothing. What prunes is the most that it could still
   gain, as in HUI-Miner and EFIM. Items are put in order, and a node of the tree (see tree.sql) grows only by later
   siblings. It has a utility list: a row for each basket that holds it, with its `value` there, its last item's `own`
   value, and what is `remaining`: the sum of its later siblings' own values there, where those are positive.

       basket 1: a 5, b 1, c 2      node  basket  value  remaining
       basket 2: a 5, c -1          a     1       5      3              a is worth 10, and no set that starts with it
                                    a     2       5      0              more than (5 + 3) + (5 + 0)

   Where a pattern takes its baskets whole, a root starts with the basket's value, and no item has any of its own.
   Values are exact, in the units of items/values.sql. Bounds are doubles, and `needed` leaves room for their rounding. #}
{% import 'search/states.sql' as states %}
{% from 'items/values.sql' import exact, scale_of %}

{# One row per item, with its value and its weight, which no set that holds it exceeds. #}
{% macro weights(lines, baskets, is_whole) %}
SELECT
    item,
    min(baskets.part) AS part,
    sum({{ sql.double('baskets.value' if is_whole else 'lines.value') }}) AS value,
    sum({{ 'greatest(%s, 0)' % sql.double('baskets.value') if is_whole else 'baskets.gain' }}) AS weight
FROM {{ lines }} AS lines
JOIN {{ baskets }} AS baskets ON baskets.basket = lines.basket
GROUP BY item
{% endmacro %}

{# One row per partition to mine, with the least count and the least units that a set needs. #}
{% macro limits(thresholds, min_values, unit) %}
SELECT thresholds.*, coalesce((min_value - abs(min_value) * 1e-9) * {{ scale_of(unit) }}, -1e300) AS needed
FROM {{ thresholds }} AS thresholds
JOIN {{ min_values }} AS min_values ON min_values.part = thresholds.part
{% endmacro %}

{# The items whose weight is enough. #}
{% macro promising(items, weights, limits) %}
SELECT items.*, weights.weight
FROM {{ items }} AS items
JOIN {{ weights }} AS weights ON weights.item = items.item
JOIN {{ limits }} AS limits ON limits.part = items.part
WHERE weights.weight >= limits.needed
{% endmacro %}

{# One row per root and basket that holds it. If a condition has dropped baskets, those that are `kept` are given. #}
{% macro root_rows(roots, lines, baskets, is_whole, kept, unit) %}
SELECT held.*, {{ 'baskets.value' if is_whole else 'held.own' }} AS value
FROM (
    SELECT
        roots.id AS node,
        roots.parent AS class,
        roots.rank,
        lines.basket,
        {{ exact(0 if is_whole else 'sum(lines.value)', unit) }} AS own
    FROM {{ lines }} AS lines
    JOIN {{ roots }} AS roots ON roots.item = lines.item
{% if kept %}
    WHERE lines.basket IN (SELECT basket FROM {{ kept }} AS kept)
{% endif %}
    GROUP BY roots.id, roots.parent, roots.rank, lines.basket
) AS held
{% if is_whole %}
JOIN {{ baskets }} AS baskets ON baskets.basket = held.basket
{% endif %}
{% endmacro %}

{# The utility lists: the rows, each with how many siblings come `later` in its basket, what they could add in all,
   and what the `best` one could. #}
{% macro lists(rows, is_whole, has_room) %}
SELECT
    node,
    class,
    rank,
    basket,
    own,
    value,
    CAST(row_number() OVER (PARTITION BY class, basket ORDER BY rank DESC) - 1 AS INTEGER) AS later,
{% if has_room %}
    {{ 0 if is_whole else 'coalesce(max(gain) OVER after, 0)' }} AS best,
{% endif %}
    {{ 0 if is_whole else 'coalesce(sum(gain) OVER after, 0)' }} AS remaining
FROM (SELECT held.*, greatest({{ sql.double('own') }}, 0) AS gain FROM {{ rows }} AS held) AS held
WINDOW after AS (PARTITION BY class, basket ORDER BY rank DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
{% endmacro %}

{# The most that a basket gives to a longer set: nothing, if that set needn't be in it. `room` is how many more items
   the bound on size allows. #}
{% macro _most(value, remaining, best, room) -%}
greatest({{ sql.double(value) }} + {{ remaining if room is none else 'least(%s, %d * %s)' % (remaining, room, best) }}, 0)
{%- endmacro %}

{# The roots, with their values. #}
{% macro valued_roots(roots, rows) %}
SELECT roots.*, sums.value
FROM {{ roots }} AS roots
JOIN (SELECT node, sum(value) AS value FROM {{ rows }} AS held GROUP BY node) AS sums ON sums.node = roots.id
{% endmacro %}

{# One row per node that may grow into a result, with the pairs of rows that growing it takes. #}
{% macro branches(nodes, lists, limits, room) %}
SELECT nodes.id, bounds.pairs, limits.needed
FROM (
    SELECT node, count(*) AS n, sum(later) AS pairs, sum({{ _most('value', 'remaining', 'best', room) }}) AS bound
    FROM {{ lists }}
    WHERE later > 0
    GROUP BY node
) AS bounds
JOIN {{ nodes }} AS nodes ON nodes.id = bounds.node
JOIN {{ limits }} AS limits ON limits.part = nodes.part
WHERE bounds.bound >= limits.needed AND bounds.n >= limits.min_n
{% endmacro %}

{# How many pairs of rows they take in all. #}
{% macro volume(branches) %}
SELECT coalesce(sum(pairs), 0) FROM {{ branches }}
{% endmacro %}

{# One row per branch, later sibling and basket that holds both. `bound` is for all the sets that start with the branch
   and hold that sibling, and `own_bound` for those in which it comes next. `room` is what is left after it, and
   `reach` is the share of the threshold that the basket could give the branch. #}
{% macro meetings(lists, branches, batch, batches, room, buckets) %}
SELECT
    a.node AS parent,
    b.node AS sibling,
    {{ sql.dense('(a.node * 40503 + b.node) & 2147483647', buckets) }} AS bucket,
    a.reach,
    a.value + b.own AS value,
    {{ _most('a.value + b.own', 'a.remaining - greatest(%s, 0)' % sql.double('b.own'), 'a.best', room) }} AS bound,
    {{ _most('a.value + b.own', 'b.remaining', 'b.best', room) }} AS own_bound
FROM {{ lists }} AS b
JOIN (
    SELECT
        lists.*,
        CASE WHEN needed > 0 THEN {{ _most('value', 'remaining', 'best', none if room is none else room + 1) }} / needed ELSE 1 END
            AS reach
    FROM {{ lists }} AS lists
    JOIN {{ branches }} AS branches ON branches.id = lists.node
    WHERE later > 0{{ ' AND branches.id %% %d = %d' % (batches, batch) if batches > 1 }}
) AS a ON a.class = b.class AND a.basket = b.basket AND a.rank < b.rank
{% endmacro %}

{# The buckets whose pairs reach the threshold between them (Park, Chen and Yu). Most pairs meet once or twice, and an
   array of buckets rules them out for far less than a group for each would cost. #}
{% macro heavy_buckets(meetings) %}
SELECT bucket
FROM {{ meetings }} AS meetings
GROUP BY bucket
HAVING sum(reach) >= 1
{% endmacro %}

{# One row per branch and later sibling that meet, in the `heavy` buckets if those are known. #}
{% macro counts(meetings, heavy) %}
SELECT parent, sibling, count(*) AS n, sum(value) AS value, sum(bound) AS bound, sum(own_bound) AS own_bound
FROM {{ meetings }} AS meetings
{% if heavy %}
JOIN {{ sql.lookup(heavy, 'bucket') }} AS heavy ON heavy.bucket = meetings.bucket
{% endif %}
GROUP BY parent, sibling
{% endmacro %}

{# One row per counted set that is a result, or may be part of one. #}
{% macro children(counts, parents, limits, conflicts, size, is_last, pruning, coding) %}
SELECT
    row_number() OVER ({{ sql.any_order }}) AS id,
    counts.parent,
    counts.sibling,
    a.part,
    b.item,
    b.rank,
    counts.n,
    a.n_total,
    {{ size }} AS size,
    counts.value,
    {{ 'FALSE' if is_last else 'counts.own_bound >= limits.needed' }} AS may_grow,
    {{ states.of_set(pruning) }}
    {{ coding.union('a.items', coding.single('b.item')) }} AS items
FROM {{ counts }} AS counts
JOIN {{ parents }} AS a ON a.id = counts.parent
JOIN {{ limits }} AS limits ON limits.part = a.part
JOIN {{ parents }} AS b ON b.id = counts.sibling
WHERE counts.n >= limits.min_n AND {{ sql.double('counts.value') if is_last else 'counts.bound' }} >= limits.needed
{% if conflicts %}
    AND NOT EXISTS (SELECT 1 FROM {{ conflicts }} AS conflicts WHERE conflicts.item = a.item AND conflicts.other = b.item)
{% endif %}
{% endmacro %}

{# The nodes that need a utility list: in each class, the first that may grow and all after it, if there are any. #}
{% macro needed(nodes, pruning) %}
SELECT
    id, nodes.parent, sibling, part, item, rank, n, n_total,
{% for name in pruning.features | list + pruning.states | list %}
    {{ name }},
{% endfor %}
    items
FROM {{ nodes }} AS nodes
JOIN (
    SELECT parent, min(CASE WHEN may_grow THEN rank END) AS first_rank, max(rank) AS last_rank
    FROM {{ nodes }}
    GROUP BY parent
) AS classes ON classes.parent = nodes.parent
WHERE first_rank < last_rank AND rank >= first_rank
{% endmacro %}

{# One row per node and basket that holds it, from the lists of the level before. #}
{% macro projected(nodes, lists, unit) %}
SELECT nodes.id AS node, a.node AS class, b.rank, a.basket, b.own, {{ exact('a.value + b.own', unit) }} AS value
FROM (SELECT * FROM {{ lists }} WHERE node IN (SELECT sibling FROM {{ nodes }})) AS b
JOIN (SELECT * FROM {{ lists }} WHERE later > 0 AND node IN (SELECT parent FROM {{ nodes }})) AS a
    ON a.class = b.class AND a.basket = b.basket AND a.rank < b.rank
JOIN {{ nodes }} AS nodes ON nodes.parent = a.node AND nodes.sibling = b.node
{% endmacro %}

{# One row per set that is worth enough: part, items, size, n, value. #}
{% macro sets(levels, limits, coding) %}
SELECT nodes.part, {{ coding.canonical('items') }} AS items, size, n, value
FROM (
{% for size, nodes in levels %}
    {{ 'UNION ALL ' if not loop.first }}SELECT part, items, {{ size }} AS size, n, value FROM {{ nodes }}
{% endfor %}
) AS nodes
JOIN {{ limits }} AS limits ON limits.part = nodes.part
WHERE {{ sql.double('value') }} >= limits.needed
{% endmacro %}

{# The thresholds, raised to the count that the value implies: no fewer baskets than the richest can add up to it. #}
{% macro implied_counts(limits, baskets) %}
SELECT limits.part, limits.n_total, greatest(limits.min_n, coalesce(short.baskets, 0) + 1) AS min_n
FROM {{ limits }} AS limits
LEFT JOIN (
    SELECT running.part, count(*) AS baskets
    FROM (
        SELECT part, sum(gain) OVER (PARTITION BY part ORDER BY gain DESC ROWS UNBOUNDED PRECEDING) AS gain
        FROM {{ baskets }} AS baskets
    ) AS running
    JOIN {{ limits }} AS limits ON limits.part = running.part
    WHERE running.gain < limits.needed
    GROUP BY running.part
) AS short ON short.part = limits.part
{% endmacro %}
