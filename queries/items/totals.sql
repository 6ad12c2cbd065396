{# How many baskets there are, how many rows have no key, and how many baskets have no target. #}
SELECT
    coalesce(sum(n_total), 0) AS baskets,
    (SELECT count(*) FROM {{ snapshot }} WHERE {{ required | join(' IS NULL OR ') }} IS NULL) AS keyless,
    {{ '(SELECT count(*) FROM %s WHERE target IS NULL)' % groups if target else 0 }} AS targetless
FROM {{ parts }}
