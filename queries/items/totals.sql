{# How many baskets there are, how many rows have no key, and how many baskets have no target. #}
SELECT
    coalesce(sum(n_total), 0) AS baskets,
    (SELECT count(*) FROM {{ snapshot }} WHERE {{ required | join(' IS NULL OR ') }} IS NULL) AS keyless,
    {% if target %}
    (SELECT count(*) FROM {{ groups or snapshot }} WHERE {{ 'target' if groups else target }} IS NULL) AS targetless
{% else %}
    0 AS targetless
{% endif %}
FROM {{ parts }}
