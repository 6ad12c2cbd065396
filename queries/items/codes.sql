{# The items on enough rows to be frequent, numbered in the order of their labels. #}
SELECT
    CAST(row_number() OVER (ORDER BY catalog.part ASC, {{ sql.by_code_point('label', label_type) }} ASC) AS INTEGER)
        AS item,
    thresholds.n_total,
    catalog.*
FROM {{ catalog }} AS catalog
JOIN {{ thresholds }} AS thresholds ON thresholds.part = catalog.part
WHERE catalog.mentions >= thresholds.min_n
