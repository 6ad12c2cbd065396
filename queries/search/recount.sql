{# Counts given itemsets, by a search of the tree that may visit only the nodes on the way to them.

   Each node carries a path, the sum of its items' hashes, which is looked up in a guide. To count abc, with a the
   rarest, the guide has ab, ac and abc. A collision of paths only costs a needless count. #}

{# The sets to count. #}
{% macro wanted(sets) %}
SELECT DISTINCT items FROM {{ sets }} AS sets
{% endmacro %}

{# One row per set and item, in the order of the search, with the path that leads up to the item. #}
{% macro members(items, wanted) %}
{# Not a WINDOW clause: before 2.0, DuckDB lets a statement define a window's name only once. #}
{% set rarest_first = '(PARTITION BY id ORDER BY items.n ASC, items.item ASC)' %}
SELECT
    id,
    items.item,
    row_number() OVER {{ rarest_first }} AS rank,
    CAST(sum({{ sql.hash('items.item') }}) OVER {{ rarest_first }} AS BIGINT) AS path
FROM (SELECT rowid AS id, {{ sql.unnest('items') }} AS item FROM {{ wanted }}) AS members
JOIN {{ items }} AS items ON items.item = members.item
{% endmacro %}

{# The paths of the nodes to visit: each prefix of a set, plus any one of its later items. #}
{% macro guide(members) %}
SELECT DISTINCT prefix.path + {{ sql.hash('later.item') }} AS path
FROM {{ members }} AS prefix
JOIN {{ members }} AS later ON later.id = prefix.id AND later.rank > prefix.rank
{% endmacro %}

{# The items that are in any of the sets. #}
{% macro items(items, members) %}
SELECT item, part, n FROM {{ items }} WHERE item IN (SELECT item FROM {{ members }})
{% endmacro %}

{# No threshold: any count is wanted. #}
{% macro thresholds(thresholds) %}
SELECT part, n_total, 1 AS min_n FROM {{ thresholds }}
{% endmacro %}

{# The pairs to visit: each set's first item with any other. #}
{% macro pairs(members) %}
SELECT earliest.item, later.item AS other
FROM {{ members }} AS earliest
JOIN {{ members }} AS later ON later.id = earliest.id AND later.rank > 1
WHERE earliest.rank = 1
{% endmacro %}

{# The most items in any set. #}
{% macro longest(sets) %}
SELECT coalesce(max({{ sql.length('items') }}), 1) FROM {{ sets }} AS sets
{% endmacro %}

{# One row per set, with its count. #}
{% macro counts(wanted, found) %}
SELECT wanted.items, coalesce(found.n, 0) AS n
FROM {{ wanted }} AS wanted
LEFT JOIN {{ found }} AS found ON found.items = wanted.items
{% endmacro %}
