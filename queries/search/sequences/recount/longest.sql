{# The size of the longest pattern. #}
SELECT coalesce(max(place), 1) FROM {{ steps }}
