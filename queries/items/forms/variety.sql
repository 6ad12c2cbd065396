{# For each attribute: its different values, its rows, and how many values don't look like numbers. #}
SELECT
    item_attribute,
    count(DISTINCT item_value) AS different,
    sum(mentions) AS mentions,
    count(CASE WHEN translate(item_value, '0123456789.,-', '') <> '' THEN 1 END) AS non_numbers
FROM {{ items }}
GROUP BY input, item_attribute
ORDER BY input ASC
