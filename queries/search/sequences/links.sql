{# Matches sequences with a bit for each sequence. It takes one-item elements without timing, if items seldom repeat.

   A node is the first, second, ... event of an item. In p q p r the nodes are p1, q1, p2 and r1, and the first match
   of <q p r> follows the links q1 -> p2 -> r1. A link has a bit for each sequence of a block that has it, so one AND
   takes a step in all of them. #}

{# How many events an item has in a sequence that holds it, with common items counting for more. #}
{% macro repeats(events, items) %}
SELECT sum({{ sql.double('counted.events') }} * n) / sum({{ sql.double('n') }} * n)
FROM (SELECT item, count(*) AS events FROM {{ events }} GROUP BY item) AS counted
JOIN {{ items }} AS items ON items.item = counted.item
{% endmacro %}

{# One row per event, as a node: the same repeat of the same item, in one block of sequences.
   The event is the item's next from any slot since `previous`. In order, a block's links are made in cache. #}
{% macro nodes(events, words, longest, stride, extents) %}
{% set repeats = 'OVER (PARTITION BY events.sequence, item ORDER BY slot ASC)' %}
SELECT
    (CAST({{ sql.quotient('events.sequence', 63 * words) }} AS BIGINT) * {{ longest }} + row_number() {{ repeats }} - 1)
        * {{ stride }} + item AS node,
    CAST({{ sql.quotient('events.sequence', 63) }} % {{ words }} AS INTEGER) AS word,
    {{ sql.bit('events.sequence % 63') }} AS mark,
    coalesce(lag(slot) {{ repeats }}, extents.first_slot) AS previous,
    slot
FROM {{ events }} AS events
JOIN {{ extents }} AS extents ON extents.sequence = events.sequence
ORDER BY slot ASC
{% endmacro %}

{# One row per pair of nodes, with a bit for each sequence in which the target is its item's first event after
   the source. A match is found by following links, for a whole block of sequences at once. #}
{% macro links(longest, stride, words, nodes, slots) %}
{% set nodes_per_block = longest * stride %}
SELECT
{% for word in range(words) %}
    w{{ word }},
{% endfor %}
    {{ sql.quotient('pair', nodes_per_block) }} AS source,
    {{ sql.quotient('pair', nodes_per_block ** 2) }} * {{ nodes_per_block }} + pair % {{ nodes_per_block }} AS target
FROM (
    SELECT
{% for word in range(words) %}
        bit_or(w{{ word }}) AS w{{ word }},
{% endfor %}
        {{ sql.sparse('sources.first_pair + targets.node') }} AS pair
    FROM (
        SELECT targets.*, {{ sql.series('previous', 'slot - 1') }} AS passed
        FROM (
            SELECT
{% for word in range(words) %}
                CASE WHEN word = {{ word }} THEN mark ELSE 0 END AS w{{ word }},
{% endfor %}
                node % {{ nodes_per_block }} AS node,
                previous,
                slot
            FROM {{ sql.spread(nodes, '*') }} AS nodes
        ) AS targets
    ) AS targets
    JOIN (SELECT slot, node * {{ nodes_per_block }} AS first_pair FROM {{ nodes }}) AS sources
        ON sources.slot = {{ sql.dense('targets.passed', slots) }}
    GROUP BY {{ words + 1 }}
) AS links
{% endmacro %}

{# One row per item and block of sequences, with the node of its first events. Links say which have one. #}
{% macro singles(words, stride, nodes, longest) %}
SELECT DISTINCT
    {% for word in range(words) %}CAST(-1 AS BIGINT) AS w{{ word }}, {% endfor %}node,
    CAST(node % {{ stride }} AS INTEGER) AS pattern
FROM {{ nodes }}
WHERE {{ sql.quotient('node', stride) }} % {{ longest }} = 0
ORDER BY pattern ASC
{% endmacro %}

{# One row per frequent pattern of two items, which is a link from an item's first event. #}
{% macro pairs(stride, words, links, longest, least_n) %}
SELECT parent, item, 0 AS joins, sum(n) AS n
FROM (
    SELECT
        CAST(source % {{ stride }} AS INTEGER) AS parent,
        CAST(target % {{ stride }} AS INTEGER) AS item,
        {% for word in range(words) %}{{ ' + ' if word }}{{ sql.popcount('w%d' % word) }}{% endfor %} AS n
    FROM {{ links }}
    WHERE {{ sql.quotient('source', stride) }} % {{ longest }} = 0
) AS firsts
GROUP BY parent, item
HAVING sum(n) >= {{ least_n }}
{% endmacro %}

{# The links between items that are a frequent pair. A link's key is its source and the item that it leads to. #}
{% macro useful(words, stride, links, pairs) %}
SELECT
    {% for word in range(words) %}w{{ word }}, {% endfor %}target,
    source * {{ stride }} + pairs.item AS link
FROM {{ links }} AS links
JOIN {{ pairs }} AS pairs
    ON CAST(pairs.parent AS BIGINT) * {{ stride }} + pairs.item
        = source % {{ stride }} * {{ stride }} + target % {{ stride }}
{% endmacro %}

{# Rows of a candidate, a node, and the sequences in which the candidate's first match ends at that node.
   The last join's key is computed from the two tables before it, which keeps any optimizer to this order. #}
{% macro matches(words, ends, candidates, links, stride) %}
SELECT
{% for word in range(words) %}
    ends.w{{ word }} & links.w{{ word }} AS w{{ word }},
{% endfor %}
    candidates.pattern,
    links.target AS node
FROM {{ sql.spread(ends, '*', 5) }} AS ends
JOIN {{ candidates }} AS candidates ON candidates.parent = ends.pattern
JOIN {{ links }} AS links ON links.link = ends.node * {{ stride }} + candidates.item
{% endmacro %}

{# One row per pattern and node, with the sequences in which its first match ends there. #}
{% macro ends(words, matches) %}
SELECT {% for word in range(words) %}bit_or(w{{ word }}) AS w{{ word }}, {% endfor %}pattern, {{ sql.sparse('node') }} AS node
FROM {{ matches }} AS matches
WHERE (w0{% for word in range(1, words) %} | w{{ word }}{% endfor %}) <> 0
GROUP BY pattern, {{ sql.sparse('node') }}
{% endmacro %}

{# One row per candidate, with its number of sequences. Each has one first match, so none counts twice. #}
{% macro counts(words, matches) %}
SELECT pattern, sum({% for word in range(words) %}{{ ' + ' if word }}{{ sql.popcount('w%d' % word) }}{% endfor %}) AS n
FROM {{ matches }} AS matches
GROUP BY pattern
{% endmacro %}
