{# The tree of frequent itemsets, as in Eclat. A kernel (bitmaps.sql, masks.sql, amounts.sql) does the counting.

   A node is its parent plus one item, and a root is a node of one item. Nodes with one parent are siblings, and
   form a class. A node and a later sibling give a candidate, which becomes a node if it is frequent.

       abc abc ab bc, n >= 2      roots     a (3)   c (3)   b (4)      the rarest first
                                  pairs     ac (2)  ab (3)  cb (3)
                                  triples   acb (2)                    from the siblings ac and ab

   A table of nodes has: id, parent, sibling (the two nodes that made it), part, item (its last), n, n_total,
   items (all of them), rank (its order among its siblings), ordinal (its bit in a mask), is_perfect and perfect
   (see perfect.sql), and the features and running aggregates that pruning needs. #}
{% import 'search/states.sql' as states %}

{# The nodes of one item, in the order of the search. Rare items come first, as they have the fewest baskets
   to carry. A root's class is its partition, or the part of it that a condition keeps apart. Its `code`
   is its place in the class from the other end: 1 for the commonest. #}
{% macro roots(pruning, items, coding) %}
{% set class = 'part' ~ (', ' ~ pruning.class_feature if pruning.class_feature else '') %}
{% set order = (pruning.order | list + ['n ASC', 'item ASC']) | join(', ') %}
WITH ranked AS (
    SELECT
        row_number() OVER (ORDER BY {{ class.replace(',', ' ASC,') }} ASC, {{ order }}) AS id,
        dense_rank() OVER (ORDER BY {{ class.replace(',', ' ASC,') }} ASC) AS parent,
        items.*
    FROM {{ items }} AS items
)
SELECT
    id,
    parent,
    part,
    item,
    CAST(id - min(id) OVER (PARTITION BY parent) AS INTEGER) AS ordinal,
    CAST(max(id) OVER (PARTITION BY parent) - id + 1 AS INTEGER) AS code,
    id AS rank,
    n,
    n_total,
{% for feature in pruning.features %}
    {{ feature }},
{% endfor %}
{% for name, state in pruning.states.items() %}
    {{ state.start }} AS {{ name }},
{% endfor %}
    FALSE AS is_perfect,
    {{ coding.empty() }} AS perfect,
    {{ coding.single('item') }} AS items
FROM ranked
{% endmacro %}

{# What the choice of a kernel rests on. #}
{% macro profile(roots) %}
SELECT
    coalesce(max(ordinal), 0) + 1 AS widest_class,
    coalesce(sum({{ sql.double('n') }}), 0) AS occurrences,
    coalesce(sum({{ sql.double('n') }} * n / n_total), 0) AS weighted_support
FROM {{ roots }} AS roots
{% endmacro %}

{# Each node, with the most that its later siblings could add to it. #}
{% macro tails(pruning, size, nodes) %}
SELECT
{% for name, aggregate in pruning.tails.items() %}
    {{ aggregate }} OVER later AS {{ name }},
{% endfor %}
    {{ size }} AS size,
    nodes.*
FROM {{ nodes }} AS nodes
WINDOW later AS (PARTITION BY parent ORDER BY rank DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
{% endmacro %}

{# One row about the `nodes` that are pairs: their siblings, on average over their baskets; how many of them a basket of
   their root holds; and their mean n. #}
{% macro typical_class(nodes, roots) %}
SELECT sum(size * classes.n) / sum(classes.n), sum(classes.n) / sum(roots.n), sum(classes.n) / sum(size)
FROM (SELECT parent, count(*) AS size, sum({{ sql.double('n') }}) AS n FROM {{ nodes }} GROUP BY parent) AS classes
JOIN {{ roots }} AS roots ON roots.id = classes.parent
{% endmacro %}

{# One row per node and later sibling: the set that holds both, before it is counted. In a sample each pair has one
   chance in `one_in`, and the join lists no others. #}
{% macro sibling_pairs(pruning, size, growth, coding, extendable, nodes, is_raised, thresholds, conflicts, batches, batch) %}
SELECT
    a.id AS parent,
    b.id AS sibling,
    b.ordinal,
{% if pruning.pattern_tests %}
    {{ states.stepped(pruning) }}
    {{ size }} AS size,
    least(a.n, b.n) AS n,
    a.n_total,
{% endif %}
{% if growth.checks_subsets %}
    a.items AS prefix,
    {{ coding.union('a.items', coding.single('b.item')) }} AS items,
{% endif %}
    b.item
FROM {{ extendable }} AS a
JOIN {{ nodes }} AS b ON b.parent = a.parent AND b.rank > a.rank
{% if batches.one_in %}
    AND {{ sql.hash('b.id') }} % {{ batches.one_in }} = {{ sql.hash('a.id') }} % {{ batches.one_in }}
{% endif %}
{% if is_raised %}
JOIN {{ thresholds }} AS thresholds ON thresholds.part = a.part AND least(a.n, b.n) >= thresholds.min_n
{% endif %}
WHERE NOT a.is_perfect AND NOT b.is_perfect
{% if conflicts %}
    AND NOT EXISTS (SELECT 1 FROM {{ conflicts }} AS conflicts WHERE conflicts.item = a.item AND conflicts.other = b.item)
{% endif %}
{% if batches.scouts %}
    AND {{ sql.hash('a.id') }} % {{ batches.count }} {{ '<>' if batch else '=' }} 0
{% endif %}
{% if batches.count > 1 and (batch or not batches.scouts) %}
    AND {{ sql.hash('a.parent * 64 + ' ~ (sql.quotient('a.ordinal', 64) if batches.split_classes else 0)) }}
        % {{ batches.count - batches.scouts }} = {{ batch - batches.scouts }}
{% endif %}
{% endmacro %}

{# One row per set to count: parent, sibling, ordinal. Given the `known` level below, only those whose subsets are all in it. #}
{% macro candidates(known, joined, coding) %}
{% if known %}
WITH joined AS {{ joined }},
subsets AS (
    SELECT parent, sibling, ordinal, {{ coding.canonical(coding.without('items', 'removed')) }} AS items
    FROM (SELECT joined.*, {{ sql.unnest(coding.members('prefix')) }} AS removed FROM joined) AS removals
),
known AS (
    {% for nodes in known %}
    {{ 'UNION ALL ' if not loop.first }}SELECT {{ coding.canonical('items') }} AS items FROM {{ nodes }}
    {% endfor %}
)
SELECT parent, sibling, ordinal
FROM subsets
LEFT JOIN known ON known.items = subsets.items
GROUP BY parent, sibling, ordinal
HAVING count(known.items) = count(*)
{% else %}
SELECT parent, sibling, ordinal
FROM {{ joined }} AS joined
{% endif %}
{% endmacro %}

{# The nodes that some candidate is made of. #}
{% macro needed(nodes, candidates) %}
SELECT id, parent, sibling, ordinal
FROM {{ nodes }}
WHERE id IN (SELECT parent FROM {{ candidates }} UNION ALL SELECT sibling FROM {{ candidates }})
{% endmacro %}

{# One row per frequent set that was just counted. `rank` orders it among its siblings. Its `origin` is the class that
   it descends from, at the first level that was split into batches; below that, a level `is_share` of its size. #}
{% macro children(is_share, candidates, counts, needs_ordinals, growth, size, pruning, coding, least_n, parents, thresholds, conflicts) %}
{% set source = 'candidates' if candidates else 'counts' %}
SELECT
    counts.id,
    a.id AS parent,
    b.id AS sibling,
    a.part,
    b.item,
    {{ 'a.origin' if is_share else 'a.parent' }} AS origin,
{% if needs_ordinals and not candidates %}
    CAST(CASE
        WHEN b.code <= 63 THEN b.code - 1
        ELSE 62 + row_number() OVER (PARTITION BY a.id ORDER BY b.id ASC)
    END AS INTEGER) AS ordinal,
{% else %}
    b.ordinal,
{% endif %}
    {{ 'counts.n * 2147483648 + b.item' if growth.reorders else 'b.rank' }} AS rank,
    counts.n,
{% if growth.by_group %}
    counts.n_test,
{% endif %}
    a.n_total,
    {{ size }} AS size,
    {{ states.of_set(pruning) }}
    {{ 'counts.n = a.n' if growth.sets_aside else 'FALSE' }} AS is_perfect,
    a.perfect AS inherited,
    {{ coding.union('a.items', coding.single('b.item')) }} AS items
FROM (SELECT * FROM {{ counts }} AS counts WHERE n >= {{ least_n }}) AS counts
{% if candidates %}
JOIN (SELECT {{ sql.row_key(candidates) }} AS id, parent, sibling FROM {{ candidates }}) AS candidates
    ON candidates.id = counts.id
{% endif %}
JOIN {{ parents }} AS a ON a.id = {{ source }}.parent
JOIN {{ parents }} AS b ON b.id = {{ source }}.sibling
{% if thresholds.rows != 1 %}
JOIN {{ thresholds }} AS thresholds ON thresholds.part = a.part AND counts.n >= thresholds.min_n
{% endif %}
{% if conflicts and not candidates %}
WHERE NOT EXISTS (
    SELECT 1 FROM {{ conflicts }} AS conflicts WHERE conflicts.item = a.item AND conflicts.other = b.item
)
{% endif %}
{% endmacro %}

{# One row per node. It stands for its items plus any subset of `perfect`, all with the count n. A node takes
   the perfect items of its class, but a perfect one only those after it, so that no set is met twice. If those
   alone make more than `most` sets, the statement will be refused, and `perfect` is NULL to spare copying them. #}
{% macro nodes(children, most, pruning, growth, coding) %}
{% set too_long = 'sum(count(*) * (count(*) - 1)) OVER () / 2 > %d' % most %}
WITH children AS {{ children }}
SELECT
    id, children.parent, sibling, part, item, origin, ordinal, rank, n, {{ 'n_test, ' if growth.by_group }}n_total, is_perfect, items,
{% for name in pruning.features | list + pruning.states | list %}
    {{ name }},
{% endfor %}
{% if growth.sets_aside %}
    CASE
        WHEN class.is_too_long THEN NULL
        WHEN class.own IS NULL THEN inherited
        WHEN is_perfect THEN {{ coding.canonical(coding.union('inherited', coding.above('class.own', 'item'))) }}
        ELSE {{ coding.canonical(coding.union('inherited', 'class.own')) }}
    END AS perfect
FROM children
LEFT JOIN (
    SELECT
        {{ sql.sparse('parent') }} AS parent,
    {% if coding.is_word %}
        FALSE AS is_too_long,
        {{ coding.gather('item') }} AS own
    {% else %}
        {{ too_long }} AS is_too_long,
        CASE WHEN NOT {{ too_long }} THEN {{ coding.gather('item') }} END AS own
    {% endif %}
    FROM children
    WHERE is_perfect
    GROUP BY 1
) AS class ON class.parent = children.parent
{% else %}
    inherited AS perfect
FROM children
{% endif %}
{% endmacro %}

{# The nodes of every size. #}
{% macro all_nodes(levels, by_group=false) %}
{% for size, nodes in levels %}
{{ 'UNION ALL ' if not loop.first }}SELECT part, items, perfect, {{ size }} AS size, n{{ ', n_test' if by_group }} FROM {{ nodes }}
{% endfor %}
{% endmacro %}
