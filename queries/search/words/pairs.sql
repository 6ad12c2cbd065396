{# One row per needed pair and run of its parent's baskets, with a bit for each basket that holds both. #}
{% from 'search/pairs/instances.sql' import instances, offset %}
{% set carried = {'first_pair': offset('parent', stride), 'word': 'CAST(%s AS INTEGER)' % sql.quotient('place', 63 * words)} %}
{% for index in range(words) %}
    {% set bit = sql.bit(sql.quotient('place', words) ~ ' % 63') %}
    {% do carried.update({'b%d' % index: 'CASE WHEN place %% %d = %d THEN %s ELSE 0 END' % (words, index, bit)}) %}
{% endfor %}
SELECT
    {{ sql.sparse('needed.id') }} AS node,
{% for index in range(words) %}
    bit_or(b{{ index }}) AS b{{ index }},
{% endfor %}
    word
FROM (
    SELECT instances.*, first_pair + sibling AS pair
    FROM {{ instances(baskets, anchors, carried, has_lanes) }} AS instances
) AS instances
JOIN {{ sql.lookup(needed, 'pair', 'id') }} AS needed ON needed.pair = instances.pair
GROUP BY {{ sql.sparse('needed.id') }}, word
