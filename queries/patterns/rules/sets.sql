{# The frequent sets, stored because rules read them more than once. #}
SELECT part, items, size, n FROM {{ sets }} AS sets
