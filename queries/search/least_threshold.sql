{# The lowest threshold of any partition. #}
SELECT coalesce(min(min_n), 1) FROM {{ thresholds }}
