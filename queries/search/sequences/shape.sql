{# What the choice of a kernel depends on. #}
SELECT
    coalesce(sum(slots), 0) AS slots,
    coalesce(max(slots), 0) AS longest,
    coalesce(max(reach), 0) AS reach,
    coalesce(sum({{ sql.double('events') }} * items), 0) AS links,
    coalesce(sum({{ sql.double('items') }} * items), 0) AS pairs
FROM (
    {# The signature counts a sequence's items, until too many share a bit. #}
    SELECT
        extents.*,
        CASE
            WHEN {{ sql.popcount('signature') }} < 40 THEN {{ sql.popcount('signature') }}
            ELSE least(events, {{ items }})
        END AS items
    FROM {{ extents }} AS extents
) AS estimated
