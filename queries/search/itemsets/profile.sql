{# What the choice of a kernel rests on. #}
SELECT
    coalesce(max(slot), 0) + 1 AS widest_class,
    coalesce(sum({{ sql.double('n') }}), 0) AS occurrences,
    coalesce(sum({{ sql.double('n') }} * n / n_total), 0) AS weighted_support
FROM {{ roots }} AS roots
