{# One row per sequence, with where its slots are and how many of them one gap can cross.
   `signature` is alike for sequences with the same items. #}
SELECT
    {{ sql.sparse('sequence') }} AS sequence,
    min(slot) AS first_slot,
    CAST(max(slot) - min(slot) + 1 AS INTEGER) AS slots,
    count(*) AS events,
    {{ 'max(latest - slot)' if clock.max_gap else 0 }} AS reach,
    bit_or({{ sql.bit('item % 63') }}) AS signature
FROM {{ events }}
GROUP BY {{ sql.sparse('sequence') }}
