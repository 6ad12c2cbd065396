{# One row per needed pair and run of its parent's baskets, with a bit for each basket that holds both. #}
{% from 'search/pairs/instances.sql' import first_pair, instances with context %}
{% set bits %}{% for index in range(words) %}{{ ', ' if index }}b{{ index }}{% endfor %}{% endset %}
WITH numbered AS (
    SELECT first_pair + sibling AS pair, word, {{ bits }}
    FROM {% call instances(['first_pair', 'word', bits]) %}
{% for index in range(words) %}
        CASE WHEN place % {{ words }} = {{ index }} THEN {{ sql.bit(sql.quotient('place', words) ~ ' % 63') }} ELSE 0 END
            AS b{{ index }},
{% endfor %}
        CAST({{ sql.quotient('place', 63 * words) }} AS INTEGER) AS word,
        {{ first_pair('parent') }} AS first_pair
    {% endcall %}
)
SELECT
    {{ sql.sparse('needed.id') }} AS node,
{% for index in range(words) %}
    bit_or(b{{ index }}) AS b{{ index }},
{% endfor %}
    word
FROM numbered
JOIN {{ sql.lookup(needed, 'pair', 'id') }} AS needed ON needed.pair = numbered.pair
GROUP BY {{ sql.sparse('needed.id') }}, word
