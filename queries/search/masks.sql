{# Counts on conditional databases, as FP-growth does. It suits few items in long baskets.

   A prefix's database has a row for each distinct mask of the items that may extend it, weighted by how many
   baskets give that mask. Equal baskets merge, as paths in an FP-tree do. From abc abc ab, the database of a is
   (b c: 11, weight 2) and (b c: 10, weight 1), so ab has n 3 and ac has n 2.

   A table of databases has: node, weight, and `words` columns m0, m1, ... of 63 bits. A node's ordinal is its bit. #}
{% import 'search/pairs.sql' as pairs %}

{# One row per basket and root in it, under the root's class. #}
{% macro root_members(occurrences, roots) %}
SELECT roots.parent AS node, occurrences.basket, roots.ordinal
FROM {{ occurrences }} AS occurrences
JOIN {{ roots }} AS roots ON roots.item = occurrences.item
{% endmacro %}

{# The most nodes that share a parent. #}
{% macro widest_class(nodes) %}
SELECT coalesce(max(ordinal), 0) + 1 FROM {{ nodes }}
{% endmacro %}

{# One row per basket and needed pair in it, under the pair's parent. #}
{% macro pair_members(needed, baskets, starts, by_class, stride) %}
SELECT needed.parent AS node, numbered.tid AS basket, needed.ordinal
FROM (
    SELECT first_pair + sibling AS pair, tid
    FROM {% call pairs.instances(baskets, starts, by_class, ['first_pair', 'tid']) %}{{ pairs.first_pair('parent', stride) }} AS first_pair, tid{% endcall %}
) AS numbered
JOIN {{ sql.lookup(needed, 'pair', 'parent', 'ordinal') }} AS needed ON needed.pair = numbered.pair
{% endmacro %}

{# The first conditional databases: one row per node and distinct mask, with its number of baskets. #}
{% macro databases(words, members) %}
WITH baskets AS (
    SELECT
{% for index in range(words) %}
        {{ _gather('ordinal', index, words) }} AS m{{ index }},
{% endfor %}
        node
    FROM {{ members }} AS members
    GROUP BY node, basket
)
SELECT node{% for index in range(words) %}, m{{ index }}{% endfor %}, count(*) AS weight
FROM baskets
GROUP BY node{% for index in range(words) %}, m{{ index }}{% endfor %}
{% endmacro %}

{# One row per candidate: the weight of its parent's rows that hold its last item. #}
{% macro counts(data, candidates, words) %}
SELECT candidates.id, CAST(sum(weight) AS BIGINT) AS n
FROM {{ sql.spread(data, '*', candidates.fan_out) }} AS data
JOIN (
    SELECT {{ sql.row_key(candidates.table) }} AS id, parent, {{ _locate('ordinal') }} FROM {{ candidates.table }}
) AS candidates ON candidates.parent = data.node
WHERE {{ _holds(words) }}
GROUP BY candidates.id
{% endmacro %}

{# Each node's conditional database: its parent's rows that hold it, cut to its candidates and merged. #}
{% macro projected(words, candidates, data) %}
WITH tails AS (
    SELECT
{% for index in range(words) %}
        {{ _gather('ordinal', index, words) }} AS t{{ index }},
{% endfor %}
        parent AS id
    FROM {{ candidates.table }}
    GROUP BY parent
),
growing AS (
    SELECT tails.*, nodes.parent, {{ _locate('nodes.ordinal') }}
    FROM {{ candidates.nodes }} AS nodes
    JOIN tails ON tails.id = nodes.id
)
SELECT
    growing.id AS node,
{% for index in range(words) %}
    m{{ index }} & t{{ index }} AS m{{ index }},
{% endfor %}
    CAST(sum(weight) AS BIGINT) AS weight
FROM {{ sql.spread(data, '*', candidates.fan_out) }} AS data
JOIN growing ON growing.parent = data.node
WHERE {{ _holds(words) }}
    AND ({% for index in range(words) %}{{ ' | ' if index }}(m{{ index }} & t{{ index }}){% endfor %}) <> 0
GROUP BY 1{% for index in range(words) %}, {{ index + 2 }}{% endfor %}
{% endmacro %}

{# The aggregate that gives word `index` of a mask. #}
{% macro _gather(ordinal, index, words) %}
    {%- if words == 1 -%}
        bit_or({{ sql.bit(ordinal) }})
    {%- else -%}
        bit_or(CASE WHEN {{ sql.quotient(ordinal, 63) }} = {{ index }} THEN {{ sql.bit(ordinal ~ ' % 63') }} ELSE 0 END)
    {%- endif -%}
{% endmacro %}

{# The columns `word` and `one_bit` that `_holds` needs. #}
{% macro _locate(ordinal) %}{{ sql.quotient(ordinal, 63) }} AS word, {{ sql.bit(ordinal ~ ' % 63') }} AS one_bit{% endmacro %}

{# Whether a row's mask has that bit. #}
{% macro _holds(words) %}
    {%- if words == 1 -%}
        (m0 & one_bit) <> 0
    {%- else -%}
        (CASE word {% for index in range(words) %}WHEN {{ index }} THEN m{{ index }} {% endfor %}END & one_bit) <> 0
    {%- endif -%}
{% endmacro %}
