{# One row per sequence and item in it, with the slot after its first event and that of its last. #}
SELECT {{ sql.sparse('sequence') }} AS sequence, item, min(earliest) AS earliest, max(slot) AS slot
FROM {{ events }}
GROUP BY {{ sql.sparse('sequence') }}, item
