{# What the choice of a kernel depends on. #}
SELECT
    coalesce(sum(slots), 0) AS slots,
    coalesce(max(slots), 0) AS longest,
    coalesce(max(reach), 0) AS reach,
    coalesce(sum({{ sql.double('events') }} * least(events, {{ items }})), 0) AS links,
    coalesce(sum({{ sql.double('least(events, %s)' % items) }} * least(events, {{ items }})), 0) AS pairs
FROM {{ extents }}
