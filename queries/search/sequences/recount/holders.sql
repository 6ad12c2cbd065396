{# One row per given pattern of this size and basket that holds it. #}
SELECT paths.given AS pattern, sequences.basket
FROM {{ paths }} AS paths
JOIN {{ holders or '(SELECT DISTINCT item AS pattern, sequence FROM %s)' % events.table }} AS holders
    ON holders.pattern = paths.prefix
JOIN {{ events.sequences }} AS sequences ON sequences.sequence = holders.sequence
WHERE paths.is_whole
