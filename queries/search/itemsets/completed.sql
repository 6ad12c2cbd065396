{# Each node with all its perfect items. Every closed set is among these. #}
SELECT
    part,
    root,
    {{ coding.canonical(coding.union('items', 'perfect')) }} AS items,
    size + {{ coding.size('perfect') }} AS size,
    n
FROM {{ nodes }} AS nodes
