{# The items on enough rows to be frequent, and any that are wanted, numbered in the order of their labels. #}
SELECT
    CAST(row_number() OVER (ORDER BY catalog.part ASC, {{ sql.by_code_point('label', label_type) }} ASC) AS INTEGER)
        AS item,
    thresholds.n_total,
    catalog.*
{% if wanted %}
FROM (
    SELECT *
    FROM (SELECT DISTINCT part, label, TRUE AS is_wanted FROM {{ wanted }} AS asked) AS wanted
    FULL JOIN {{ catalog }} AS seen USING (part, label)
) AS catalog
{% else %}
FROM {{ catalog }} AS catalog
{% endif %}
JOIN {{ thresholds }} AS thresholds ON thresholds.part = catalog.part
WHERE catalog.mentions >= thresholds.min_n{{ ' OR catalog.is_wanted' if wanted }}
