{# Brings saved patterns to the data that they are to meet, for EVALUATE and RECOMMEND.

   The patterns are copied, and each is placed in the partitions that agree with its `keys`: the PARTITION BY keys
   that are columns of the saved table too. Its items are then wanted there, and get numbers however rare they are.

       saved   store  items       the data has       placements       wanted
       0       north  [a, b]      north: a, c        0 in north       north: a, b (whose n is 0)
       1       south  [c]         west: c            1 is unplaced

   items/label_lists.sql lists the patterns' members, and writes them in those numbers. #}

{# That a row of `parts` agrees with a saved row. `keys` has the types of both sides, where those differ. #}
{% macro _same_partition(keys, saved) -%}
TRUE
{% for key, types in keys.items() %}
    {% set typed = 'coalesce(%%s, CAST(NULL AS %s), CAST(NULL AS %s))' % (types[0].sql, types[1].sql) if types else '%s' %}
    AND {{ sql.same(typed % ('parts.' ~ key), typed % (saved ~ '.' ~ key)) }}
{% endfor %}
{% endmacro %}

{# One row per partition that passes HAVING. Any count is wanted, even where there is no basket at all. #}
{% macro thresholds(parts, conditions) %}
SELECT part, n_total, CAST(1 AS BIGINT) AS min_n
FROM {{ parts }} AS patterns
{% for condition in conditions %}
{{ 'WHERE' if loop.first else '    AND' }} ({{ condition }})
{% endfor %}
{% endmacro %}

{# One row per different saved pattern, with the `columns` under new names. Only this step reads the saved rows. #}
{% macro patterns(query, columns) %}
SELECT DISTINCT
{% for new_name, column in columns.items() %}
    {{ column | name }} AS {{ new_name }}{{ ',' if not loop.last }}
{% endfor %}
FROM (
{{ query }}
) AS saved
{% endmacro %}

{# Whether any list lacks items, and whether any pattern's sides overlap or end in more than one element. #}
{% macro faults(members, has_flat_sides) %}
SELECT
    EXISTS (SELECT 1 FROM {{ members }} WHERE label IS NULL) AS has_gap,
    EXISTS (SELECT 1 FROM {{ members }} WHERE side = 2 AND element > 1) AS has_long_consequent,
{% if has_flat_sides %}
    EXISTS (
        SELECT 1
        FROM {{ members }} AS one
        JOIN {{ members }} AS other ON other.saved = one.saved AND other.label = one.label
        WHERE one.side = 1 AND other.side = 2
    ) AS has_overlap
{% else %}
    FALSE AS has_overlap
{% endif %}
{% endmacro %}

{# One row per pattern and partition that it is meant for: saved, part. #}
{% macro placements(rows, parts, keys, thresholds) %}
SELECT saved.rowid AS saved, parts.part
FROM {{ rows }} AS saved
JOIN {{ parts }} AS parts ON {{ _same_partition(keys, 'saved') }}
WHERE parts.part IN (SELECT part FROM {{ thresholds }})
{% endmacro %}

{# One row per partition and label that a saved pattern needs in it. #}
{% macro wanted(members, rows, parts, keys, thresholds) %}
SELECT parts.part, labels.label
FROM (
    SELECT DISTINCT members.label{% for key in keys %}, saved.{{ key }}{% endfor %}

    FROM {{ members }} AS members
{% if keys %}
    JOIN {{ rows }} AS saved ON saved.rowid = members.saved
{% endif %}
) AS labels
JOIN {{ parts }} AS parts ON {{ _same_partition(keys, 'labels') }}
WHERE parts.part IN (SELECT part FROM {{ thresholds }})
{% endmacro %}

{# How many patterns there are to count, in all partitions. #}
{% macro count(placements) %}
SELECT count(*) FROM {{ placements }} AS placements
{% endmacro %}

{# How many items the saved patterns have, how many of those are in no basket, and the first such. #}
{% macro absent_items(items, members) %}
SELECT count(*), count(CASE WHEN n = 0 THEN 1 END), min(CASE WHEN n = 0 THEN {{ sql.text('item_label') }} END)
FROM (SELECT item_label, max(n) AS n FROM {{ items }} GROUP BY item_label) AS labels
WHERE item_label IN (SELECT label FROM {{ members }})
{% endmacro %}

{# How many saved patterns belong to a partition that the data lacks. #}
{% macro unplaced(rows, parts, keys) %}
SELECT count(*)
FROM {{ rows }} AS saved
LEFT JOIN {{ parts }} AS parts ON {{ _same_partition(keys, 'saved') }}
WHERE parts.part IS NULL
{% endmacro %}
