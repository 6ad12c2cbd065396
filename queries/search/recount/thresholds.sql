{# No threshold: any count is wanted. #}
SELECT part, n_total, 1 AS min_n FROM {{ thresholds }}
