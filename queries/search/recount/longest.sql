{# The most items in any set. #}
SELECT coalesce(max({{ sql.length('items') }}), 1) FROM {{ sets }} AS sets
