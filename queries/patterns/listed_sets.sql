{# The same sets, as lists of item numbers. #}
SELECT part, {{ coding.members('items') }} AS items, size, n FROM {{ sets }} AS sets
