{# One row per pair and run of its first item's baskets, with a bit for each basket that holds both. #}
SELECT
    {{ sql.sparse('pair') }} AS node,
{% for index in range(words) %}
    bit_or(b{{ index }}) AS b{{ index }},
{% endfor %}
    word
FROM {{ instances }} AS instances
GROUP BY {{ sql.sparse('pair') }}, word
