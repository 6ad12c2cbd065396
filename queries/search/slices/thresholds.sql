{# Each slice's share of the threshold, rounded up. #}
SELECT part, n_total, {{ sql.quotient('min_n + %d' % (slices - 1), slices) }} AS min_n FROM {{ thresholds }}
