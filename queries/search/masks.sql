{# Counts on conditional databases, as FP-growth does. It suits few items in long baskets.

   A prefix's database has a row for each distinct mask of the items that may extend it, weighted by how many
   baskets give that mask. Equal baskets merge, as paths in an FP-tree do. From abc abc ab, the database of a is
   (b c: 11, weight 2) and (b c: 10, weight 1), so ab has n 3 and ac has n 2.

   A table of databases has: node, weight, and `words` columns m0, m1, ... of 63 bits. A node's ordinal is its bit. #}
{% import 'search/groups.sql' as groups %}
{% import 'search/pairs.sql' as pairs %}

{# The first conditional databases, where the roots are few: one for each class, with its roots as the bits. #}
{% macro of_classes(occurrences, roots, words, by_group=false) %}
WITH baskets AS (
    SELECT
{% for index in range(words) %}
        {{ _gather('ordinal', index, words) }} AS m{{ index }},
{% endfor %}
        roots.parent AS node,
        {{ groups.weight('basket', by_group) }} AS weight
    FROM {{ occurrences }} AS occurrences
    JOIN {{ roots }} AS roots ON roots.item = occurrences.item
    GROUP BY roots.parent, basket
)
{{ _merged('baskets', words) }}
{% endmacro %}

{# One row: the greatest ordinal of any of the nodes, plus 1. #}
{% macro widest_class(nodes) %}
SELECT coalesce(max(ordinal), 0) + 1 FROM {{ nodes }}
{% endmacro %}

{# The first conditional databases, where the roots are many: one for each parent of the pairs `needed`.
   The 63 commonest roots have the same bit in them all, so a start's first word is its basket's own mask. The few starts
   that have another partner, in the `rest` of their basket, are then moved from that mask to a longer one. #}
{% macro of_parents(masked, rest, needed, stride, words, by_group=false) %}
WITH wanted AS (
    SELECT CAST(parent AS INTEGER) AS parent, {{ _gather('ordinal', 0, words) }} AS wanted FROM {{ needed }} GROUP BY 1
),
{% if words > 1 %}
longer AS (
    SELECT
    {% for index in range(1, words) %}
        {{ _gather('ordinal', index, words) }} AS m{{ index }},
    {% endfor %}
        needed.parent AS node,
        min(first_word) AS first_word,
        {{ groups.weight('held_in', by_group) }} AS weight
    FROM {{ pairs.numbered_instances(rest, stride, {'held_in': 'basket', 'first_word': 'm0'}) }} AS numbered
    JOIN {{ sql.lookup(needed, 'pair', 'parent', 'ordinal') }} AS needed ON needed.pair = numbered.pair
    GROUP BY needed.parent, held_in
),
{% endif %}
moves AS (
    SELECT node, m0{% for index in range(1, words) %}, CAST(0 AS BIGINT) AS m{{ index }}{% endfor %}, weight
    FROM (
        SELECT {{ sql.sparse('starts.parent') }} AS node, m0 & wanted AS m0, {{ 'sum(%s)' % groups.weight('basket', true) if by_group else 'count(*)' }} AS weight
        FROM {{ masked }} AS starts
        JOIN {{ sql.lookup('wanted', 'parent', 'wanted') }} AS parents ON parents.parent = starts.parent
        GROUP BY 1, 2
    ) AS shorter
{% if words > 1 %}
    UNION ALL
    SELECT node, first_word & wanted{% for index in range(1, words) %}, m{{ index }} * number{% endfor %}, (2 * number - 1) * weight
    FROM longer
    JOIN wanted ON wanted.parent = longer.node
    CROSS JOIN {{ sql.numbers(2) }} AS from_and_to
{% endif %}
)
{{ _merged('moves', words) }}
HAVING sum(weight) > 0
{% endmacro %}

{# One row per candidate: the weight of its parent's rows that hold its last item. #}
{% macro counts(data, candidates, words, by_group=false) %}
{% set total = 'CAST(sum(weight) AS BIGINT)' %}
SELECT candidates.id, {{ groups.unpacked(total) if by_group else total ~ ' AS n' }}
FROM {{ sql.spread(data, '*', candidates.fan_out) }} AS data
JOIN (
    SELECT {{ sql.row_key(candidates.table) }} AS id, parent, {{ locate('ordinal') }} FROM {{ candidates.table }}
) AS candidates ON candidates.parent = data.node
WHERE {{ holds('m@', words) }}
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
    SELECT tails.*, nodes.parent, {{ locate('nodes.ordinal') }}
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
WHERE {{ holds('m@', words) }}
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

{# The columns `word` and `one_bit` that `holds` needs. #}
{% macro locate(ordinal) %}{{ sql.quotient(ordinal, 63) }} AS word, {{ sql.bit(ordinal ~ ' % 63') }} AS one_bit{% endmacro %}

{# The `text` once for each word of a mask, with the word's number in place of @. #}
{% macro each(text, words, separator=', ') -%}
{% for index in range(words) %}{{ separator if index }}{{ text.replace('@', index | string) }}{% endfor %}
{%- endmacro %}

{# Whether a mask has that bit. #}
{% macro holds(mask, words) -%}
({{ each(mask, 1) if words == 1 else 'CASE word %s END' % each('WHEN @ THEN ' ~ mask, words, ' ') }} & one_bit) <> 0
{%- endmacro %}

{# Equal masks of a node become one row. #}
{% macro _merged(rows, words) -%}
SELECT node, {{ each('m@', words) }}, CAST(sum(weight) AS BIGINT) AS weight
FROM {{ rows }}
GROUP BY node, {{ each('m@', words) }}
{%- endmacro %}
