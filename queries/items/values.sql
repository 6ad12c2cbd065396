{# VALUE: what each row, each basket, and each item in a basket is worth.

   Values are added up as exact numbers, so that no sum depends on the order of its terms. Integers and decimals are
   exact as they are. Floats are multiplied by a power of ten, their scale, and rounded to whole units.

       basket  item  price      scale 1e6:  units      basket 1 has value 0.3, and not 0.30000000000000004
       1       tea   0.1                    100000
       1       jam   0.2                    200000

   A `unit` has the `type` that holds them, the `shown_type` of a sum and, for floats, the table with their `scale`. #}

{# An expression: a source row's value, in units. #}
{% macro units(column, unit) -%}
{% set value = 'round(%s * %s)' % (sql.double(column), scale_of(unit)) if unit.scale else column %}
{{ exact('coalesce(%s, 0)' % value, unit) }}
{%- endmacro %}

{# An expression: a sum of units, in the type that stores them. #}
{% macro exact(total, unit) %}{{ 'CAST(%s AS %s)' % (total, unit.type) if unit.type else total }}{% endmacro %}

{# An expression: a sum of units, as the result shows it. #}
{% macro shown(total, unit) -%}
{% if unit.scale %}
({{ sql.double(total) }} / {{ scale_of(unit) }})
{%- else %}
{{ 'CAST(%s AS %s)' % (total, unit.shown_type) if unit.shown_type else total }}
{%- endif %}
{% endmacro %}

{% macro scale_of(unit) %}{{ '(SELECT scale FROM %s)' % unit.scale if unit.scale else 1 }}{% endmacro %}

{# A value that is NaN or infinite. #}
{% macro unusable(rows, column) %}
SELECT {{ sql.double(column) }} FROM {{ rows }} AS placed WHERE NOT {{ sql.is_finite(sql.double(column)) }} LIMIT 1
{% endmacro %}

{# One row, with the scale of floats. Six decimals will do for money. Otherwise the smallest value keeps 15 digits, as
   far as the largest then fits in 27, which leaves ten more for their sum. #}
{% macro scale(rows, column) %}
SELECT
    CASE
        WHEN coalesce(max(abs(size * 1e6 - round(size * 1e6)) / size) <= 1e-9 AND max(size) < 1e21, TRUE)
            THEN {{ sql.double('1e6') }}
        ELSE power({{ sql.double(10) }}, least(15 - ceil(log10(min(size))), 27 - ceil(log10(max(size))), 300))
    END AS scale
FROM (SELECT abs({{ sql.double(column) }}) AS size FROM {{ rows }} AS placed) AS sizes
WHERE size > 0
{% endmacro %}

{# A number that no sum of units exceeds. #}
{% macro magnitude(rows, column, unit) %}
SELECT coalesce(sum(abs({{ sql.double(column) }})), 0) * {{ scale_of(unit) }} FROM {{ rows }} AS placed
{% endmacro %}

{# One row per source row: part, basket, value. #}
{% macro rows(rows, column, unit) %}
SELECT part, basket, {{ units(column, unit) }} AS value FROM {{ rows }} AS placed
{% endmacro %}

{# One row per basket, with its value and its gain: the sum of its positive rows, which no pattern has more of there. #}
{% macro baskets(rows, unit) %}
SELECT part, basket, {{ exact('sum(value)', unit) }} AS value, sum(greatest({{ sql.double('value') }}, 0)) AS gain
FROM {{ rows }} AS valued
GROUP BY part, basket
{% endmacro %}

{# One row per partition, with the value of all its rows. #}
{% macro totals(rows) %}
SELECT part, sum(value) AS value FROM {{ rows }} AS valued GROUP BY part
{% endmacro %}

{# The rows, each with a number of its own. #}
{% macro with_lines(rows) %}(SELECT unnumbered.*, {{ sql.row_id }} AS line FROM {{ rows }} AS unnumbered){% endmacro %}

{# One row per source row with a coded item, where items are one expression's own values. #}
{% macro plain_lines(rows, item, codes, partitioned, column, numbered) %}
SELECT placed.basket, codes.item, placed.{{ column }}{{ ', placed.line' if numbered }}
FROM {{ with_lines(rows) if numbered else rows }} AS placed
JOIN {{ codes }} AS codes ON codes.value = placed.{{ item }}{{ ' AND codes.part = placed.part' if partitioned }}
{% endmacro %}

{# One row per source row and item that it gives: basket, item, value and, if `numbered`, the row's `line`. #}
{% macro lines(lines, column, unit, numbered) %}
SELECT basket, item, {{ units(column, unit) }} AS value{{ ', line' if numbered }} FROM {{ lines }} AS lines
{% endmacro %}

{# A value that a hierarchy puts under two nodes of which neither is under the other, so a pattern can hold both. #}
{% macro forked(mapping) %}
SELECT a.label
FROM {{ mapping.items }} AS a
JOIN {{ mapping.items }} AS b ON b.part = a.part AND b.value = a.value AND b.label > a.label
LEFT JOIN {{ mapping.ancestry }} AS up ON up.part = a.part AND up.label = a.label AND up.other = b.label
LEFT JOIN {{ mapping.ancestry }} AS down ON down.part = a.part AND down.label = b.label AND down.other = a.label
WHERE up.part IS NULL AND down.part IS NULL
LIMIT 1
{% endmacro %}
