{# The value columns of patterns, and the thresholds on them.

   In the baskets that hold a pattern, total_value adds up the rows that give its items, and basket_value all rows.

       basket 1: a 5, b 1, c 2      {a, b} has total_value (5 + 1) + (4 + 2) = 12
       basket 2: a 4, b 2           and basket_value 8 + 6 = 14.
       basket 3: a 6                Of 20 in all, its value_share is 0.6.

   Values are in the units of items/values.sql until they are `shown`. #}
{% from 'items/values.sql' import scale_of, shown %}

{# One row per partition to mine, with the least value that the conditions allow in it, if any. #}
{% macro min_values(parts, thresholds, floor, totals, unit, write) %}
SELECT patterns.part, {{ _least_value(floor, write) if floor else sql.double('NULL') }} AS min_value
FROM {{ parts }} AS patterns
{% if totals %}
JOIN (SELECT part, {{ sql.double('value') }} / {{ scale_of(unit) }} AS whole FROM {{ totals }} AS totals) AS totals
    ON totals.part = patterns.part
{% endif %}
WHERE patterns.part IN (SELECT part FROM {{ thresholds }})
{% endmacro %}

{# No pattern passes a NULL threshold, nor a bound on its share of a total that isn't positive. #}
{% macro _least_value(floor, write) %}
    {%- if floor.parts is defined -%}
        {{ 'greatest' if floor.all_hold else 'least' }}(
            {%- for part in floor.parts %}{{ _least_value(part, write) }}{{ ', ' if not loop.last }}{% endfor -%}
        )
    {%- else -%}
        coalesce({{ sql.double(write(floor.value)) }}{{ ' * CASE WHEN whole > 0 THEN whole END' if floor.is_share }}, 1e200)
    {%- endif -%}
{% endmacro %}

{# One row per itemset that a search by value has found, with that value as `column`. #}
{% macro patterns(sets, column, unit) %}
SELECT part, items AS items_coded, size, n, {{ shown('value', unit) }} AS {{ column }} FROM {{ sets }} AS sets
{% endmacro %}

{# One row per pattern and line that gives one of its items in a `supporting` basket: pattern, basket, value, item_side.
   A given pattern may hold two items of one row, such as a product and its department, so its lines `are_numbered`. #}
{% macro line_shares(patterns, members, side, supporting, lines, are_numbered) %}
SELECT members.pattern, lines.basket, lines.value{{ ', %s AS item_side' % ('min(item_side)' if are_numbered else 'item_side') if side }}
FROM {{ supporting }} AS supporting
JOIN (
    SELECT pattern, member{{ ', %s AS item_side' % side if side }}
    FROM {{ sql.members(patterns, '*' if side else 'pattern', members) }} AS members
) AS members ON members.pattern = supporting.pattern
JOIN {{ lines }} AS lines ON lines.basket = supporting.basket AND lines.item = members.member
{% if are_numbered %}
GROUP BY members.pattern, lines.basket, lines.value, lines.line
{% endif %}
{% endmacro %}

{# One row per pattern and `supporting` basket: pattern, basket, value. #}
{% macro basket_shares(supporting, baskets) %}
SELECT supporting.pattern, baskets.basket, baskets.value
FROM {{ supporting }} AS supporting
JOIN {{ baskets }} AS baskets ON baskets.basket = supporting.basket
{% endmacro %}

{# One row per pattern, with a sum of its shares for each of `columns`. That gives the side to add up, or none for all. #}
{% macro sums(patterns, shares, columns, unit) %}
SELECT
{% for name in columns %}
    {{ shown('coalesce(sums.%s, 0)' % name, unit) }} AS {{ name }},
{% endfor %}
    patterns.pattern
FROM {{ patterns }} AS patterns
LEFT JOIN (
    SELECT
{% for name, side in columns.items() %}
        sum({{ "CASE WHEN item_side = '%s' THEN value END" % side if side else 'value' }}) AS {{ name }},
{% endfor %}
        pattern
    FROM {{ shares }} AS shares
    GROUP BY pattern
) AS sums ON sums.pattern = patterns.pattern
{% endmacro %}

{# One row per pattern of a partition whose total is positive, with its share of that. #}
{% macro value_shares(patterns, column, totals, unit) %}
SELECT patterns.pattern, {{ sql.double('patterns.' ~ column) }} / {{ sql.double(shown('totals.value', unit)) }} AS value_share
FROM {{ patterns }} AS patterns
JOIN {{ totals }} AS totals ON totals.part = patterns.part
WHERE totals.value > 0
{% endmacro %}

{# The start of a top-k. One row per partition: its `floor`, the lowest value that is `mined` so far (at first, one that
   no pattern exceeds), one that was `refused` as too much work, and the min_value to try, which is the k-th best item's.
   Below `least_try` a pass takes any value. So it does for shares of `totals` that aren't positive, which are NULL. #}
{% macro first_tries(min_values, weights, count, totals, unit) %}
SELECT
    min_values.part,
    min_values.min_value AS floor,
    coalesce(best.weight / {{ scale_of(unit) }}, 0) AS mined,
    {{ sql.double('NULL') }} AS refused,
    best.weight / {{ scale_of(unit) }} * 1e-9 AS least_try,
    greatest(min_values.min_value, best.value / {{ scale_of(unit) }}) AS min_value,
    FALSE AS is_done
FROM {{ min_values }} AS min_values
LEFT JOIN (
    SELECT part, max(weight) AS weight, min(CASE WHEN place <= {{ count }} AND value > 0 THEN value END) AS value
    FROM (SELECT *, row_number() OVER (PARTITION BY part ORDER BY value DESC) AS place FROM {{ weights }}) AS ranked
{% if totals %}
    WHERE part IN (SELECT part FROM {{ totals }} AS totals WHERE value > 0)
{% endif %}
    GROUP BY part
) AS best ON best.part = min_values.part
{% endmacro %}

{# After a pass. A partition is done once k patterns that are worth its min_value qualify, or that is its floor.
   Any other goes a `step` down, but only half way to what was refused, unless it `forgets` that. #}
{% macro next_tries(tries, qualifying, column, count, step, forgets) %}
SELECT
    part,
    floor,
    mined,
    refused,
    least_try,
    CASE
        WHEN is_done THEN mined
        WHEN mined * {{ step }} < least_try THEN floor
        ELSE greatest(floor, mined * {{ step }}, sqrt(mined) * sqrt(refused))
    END AS min_value,
    is_done
FROM (
    SELECT
        tries.part,
        floor,
        min_value AS mined,
        {{ sql.double('NULL') if forgets else 'refused' }} AS refused,
        least_try,
        coalesce(found.patterns, 0) >= {{ count }} OR min_value IS NULL OR coalesce(min_value <= floor, FALSE) AS is_done
    FROM {{ tries }} AS tries
    LEFT JOIN (
        SELECT patterns.part, count(*) AS patterns
        FROM {{ qualifying }} AS patterns
        JOIN {{ tries }} AS tries ON tries.part = patterns.part
        WHERE {{ sql.double('patterns.' ~ column) }} >= tries.min_value - abs(tries.min_value) * 1e-10
        GROUP BY patterns.part
    ) AS found ON found.part = tries.part
) AS passed
{% endmacro %}

{# After a pass that was too much work: half way back up to what is mined, by ratio. #}
{% macro higher_tries(tries) %}
SELECT
    part,
    floor,
    mined,
    CASE WHEN min_value > 0 THEN min_value END AS refused,
    least_try,
    CASE
        WHEN is_done OR min_value IS NULL OR min_value <= 0 OR mined <= min_value THEN min_value
        ELSE sqrt(mined) * sqrt(min_value)
    END AS min_value,
    is_done
FROM {{ tries }}
{% endmacro %}

{# By what ratio the next pass goes down, at most. NULL when all partitions are done. #}
{% macro longest_fall(tries) %}
SELECT max(CASE WHEN min_value > 0 THEN mined / min_value ELSE 1 END) FROM {{ tries }} WHERE NOT is_done
{% endmacro %}

{# How many baskets are worth less than nothing. #}
{% macro losses(baskets) %}
SELECT count(*) FROM {{ baskets }} WHERE value < 0
{% endmacro %}

{# How many of the patterns of this size could grow into one of the top `count`. One that did would follow all those
   that are worth as much as its parent. #}
{% macro contenders(patterns, size, count) %}
SELECT count(*)
FROM (SELECT size, count(*) OVER (PARTITION BY part ORDER BY basket_value DESC) AS as_good FROM {{ patterns }}) AS ranked
WHERE size = {{ size }} AND as_good < {{ count }}
{% endmacro %}
