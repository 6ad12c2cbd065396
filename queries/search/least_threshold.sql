{# The lowest threshold of any partition. Those with too few baskets to reach theirs count only if all are so. #}
SELECT coalesce(min(CASE WHEN min_n <= n_total THEN min_n END), min(min_n), 1) FROM {{ thresholds }}
