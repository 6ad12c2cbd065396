{# One row per basket and item in it and, for sequences, time. Repeated lines count once, and their amounts add up. #}
{% set lines %}
FROM {{ mentions }} AS mentions
JOIN {{ codes }} AS codes ON codes.value = mentions.value{{ ' AND codes.part = mentions.part' if partitioned }}
{%- endset %}
{% if amount %}
SELECT mentions.basket, codes.item, {{ sql.double('coalesce(sum(mentions.%s), 0)' % amount) }} AS amount
{{ lines }}
GROUP BY mentions.basket, codes.item
{% elif dialect == 'duckdb' and not timed and codes.rows and codes.rows <= [63, 3 * basket_length] | min %}
{# Where baskets hold many of few items, a word for each is a cheaper way to merge repeats. #}
SELECT baskets.basket, codes.item
FROM (
    SELECT mentions.basket, bit_or({{ sql.bit('codes.item - 1') }}) AS word
    {{ lines | indent(4) }}
    GROUP BY mentions.basket
) AS baskets
JOIN {{ codes }} AS codes ON (baskets.word & {{ sql.bit('codes.item - 1') }}) <> 0
{% else %}
SELECT DISTINCT mentions.basket, codes.item{{ ', mentions.time' if timed }}
{{ lines }}
{% endif %}
