{# Hierarchies: a value gives its own item, and one for each ancestor. Each form makes a mapping: see forms.sql.

       ROLLUP(department, product)      dairy, kefir                  gives dairy and dairy > kefir
       product UNDER edges              kefir under milk under dairy  gives kefir, milk and dairy

   An ancestry pairs each item's label with its ancestors', so that the search never puts the two in one set.
   UNDER's closure and depths are each a seed and a step, repeated until no row is new. #}
{% from 'items/forms.sql' import item, quoted_if %}

{# --- ROLLUP. #}

{# One row per source row, with its value at each level. #}
{% macro levels(rows, carried, levels) %}
SELECT {{ (('part', 'basket') + carried) | join(', ') }}{% for column in levels %}, {{ column }} AS level{{ loop.index }}{% endfor %}

FROM {{ rows }} AS placed
{% endmacro %}

{# One row per path through the levels, with a label for each. A NULL level has none, and reads NULL in those below.
   A name that could be taken for that, or for two steps, is quoted. #}
{% macro paths(mentions, keys, prefix) %}
SELECT
    part,
{% for key in keys %}
    {{ key }},
    CASE WHEN {{ key }} IS NOT NULL
        THEN {{ prefix | text }} || {{ keys[:loop.index] | join("_step || ' > ' || ") }}_step END AS {{ key }}_label,
{% endfor %}
    mentions
FROM (
    SELECT
        part,
{% for key in keys %}
    {% set name = sql.label(key) %}
        {{ key }},
        coalesce({{ quoted_if("%s = 'NULL' OR ' ' || %s || ' ' LIKE '%% > %%'" % (name, name), name) }}, 'NULL') AS {{ key }}_step,
{% endfor %}
        count(*) AS mentions
    FROM {{ mentions }} AS mentions
    GROUP BY part, {{ keys | join(', ') }}
) AS steps
{% endmacro %}

{# One row per path and item on it. #}
{% macro rollup(paths, keys, names) %}
{% for key in keys %}
{{ 'UNION ALL ' if not loop.first }}SELECT
    part,
    {{ keys | join(', ') }},
    mentions,
    {{ item(key ~ '_label', names[loop.index0] | text, sql.label(key), loop.index) }}
FROM {{ paths }}
WHERE {{ key }} IS NOT NULL
{% endfor %}
{% endmacro %}

{# Each item on a path, with each item above it. #}
{% macro rollup_ancestry(paths, keys) %}
{% for key in keys[1:] %}
    {% set depth = loop.index %}
    {% for above in keys[:depth] %}
{{ 'UNION ALL ' if depth > 1 }}SELECT part, {{ key }}_label AS label, {{ above }}_label AS other FROM {{ paths }}
    {% endfor %}
{% endfor %}
{% endmacro %}

{# --- UNDER. #}

{# The user's edges, read once. #}
{% macro edge_source(child, parent, source) %}
SELECT {{ child }} AS child, {{ parent }} AS parent
FROM {{ source }}
{% endmacro %}

{# One row per edge, with both ends in one type. A NULL parent only marks a root. #}
{% macro edges(copied, as_text) %}
SELECT DISTINCT
    {{ sql.text('child') if as_text else 'coalesce(child, parent)' }} AS child,
    {{ sql.text('parent') if as_text else 'coalesce(parent, child)' }} AS parent
FROM {{ copied }}
WHERE child IS NOT NULL AND parent IS NOT NULL
{% endmacro %}

{# The closure's seed: each node with its parents. #}
{% macro closure(edges) %}
SELECT child AS node, parent AS ancestor FROM {{ edges }}
{% endmacro %}

{# Its step: each node with the parents of its known ancestors. #}
{% macro further_ancestors(edges, known) %}
SELECT known.node, edges.parent AS ancestor
FROM {{ known }} AS known
JOIN {{ edges }} AS edges ON edges.child = known.ancestor
{% endmacro %}

{# The edges that lead from a node to one that is below it, and so lie on a cycle. #}
{% macro cycle(edges, closure) %}
SELECT {{ sql.text('edges.child') }} AS child, min({{ sql.text('edges.parent') }}) AS parent
FROM {{ edges }} AS edges
JOIN {{ closure }} AS closure ON closure.node = edges.parent AND closure.ancestor = edges.child
GROUP BY edges.child
{% endmacro %}

{# The seed of the depths: the roots' children. A depth is the number of nodes on a path down from a root. #}
{% macro depths(edges) %}
SELECT DISTINCT edges.child AS node, 2 AS depth
FROM {{ edges }} AS edges
WHERE NOT EXISTS (SELECT 1 FROM {{ edges }} AS above WHERE above.child = edges.parent)
{% endmacro %}

{# Its step: the children of the known nodes. The bound only ends a cycle in a script, which has nobody to tell. #}
{% macro further_depths(edges, known) %}
SELECT edges.child AS node, known.depth + 1 AS depth
FROM {{ known }} AS known
JOIN {{ edges }} AS edges ON edges.parent = known.node
WHERE known.depth <= (SELECT count(*) FROM {{ edges }})
{% endmacro %}

{# The rows of a seed, and all that a step derives from them. The step reads them as `name`. #}
{% macro recursive(seed, step, name) %}
WITH RECURSIVE {{ name }} AS (
{{ seed }}
UNION
{{ step }}
)
SELECT * FROM {{ name }}
{% endmacro %}

{# Where recursion keeps repeats: the rows known so far, and those that one more step derives. #}
{% macro grown(known, step) %}
SELECT * FROM {{ known }}
UNION
{{ step }}
{% endmacro %}

{# One row per value and item that it gives: its own, and each of its ancestors. #}
{% macro under(mentions, closure, depths, as_text, name, prefix) %}
{% set node = sql.text('value') if as_text else 'value' %}
{% set written = sql.text('given.node') %}
WITH seen AS (
    SELECT part, value, {{ node }} AS node, count(*) AS mentions
    FROM {{ mentions }} AS mentions
    GROUP BY part, value
)
SELECT
    given.part,
    given.value,
    given.mentions,
    given.node,
    {{ item('%s || %s' % (prefix | text, written) if prefix else 'given.node', name | text, written, 'coalesce(levels.depth, 1)') }}
FROM (
    SELECT part, value, mentions, node FROM seen
    UNION ALL
    SELECT seen.part, seen.value, seen.mentions, closure.ancestor AS node
    FROM seen
    JOIN {{ closure }} AS closure ON closure.node = seen.node
) AS given
LEFT JOIN (SELECT node, max(depth) AS depth FROM {{ depths }} GROUP BY node) AS levels ON levels.node = given.node
{% endmacro %}

{# Each node with each of its ancestors, in every partition. #}
{% macro under_ancestry(closure, parts, prefix) %}
SELECT
    parts.part,
    {{ '%s || %s' % (prefix | text, sql.text('node')) if prefix else 'node' }} AS label,
    {{ '%s || %s' % (prefix | text, sql.text('ancestor')) if prefix else 'ancestor' }} AS other
FROM {{ closure }} AS closure
CROSS JOIN {{ parts }} AS parts
{% endmacro %}
