{# One row per event, with its word and its bit there. #}
SELECT
    events.*,
    layout.shelf,
    CAST((slot - first_slot) % {{ words }} AS INTEGER) AS word,
    {{ sql.bit('low_bit + CAST(%s AS INTEGER)' % sql.quotient('slot - first_slot', words)) }} AS mark
FROM {{ events }} AS events
JOIN {{ layout }} AS layout ON layout.sequence = events.sequence
