-- One row per till line of Complete Journey, with its product's place in the hierarchy.
-- type_cents is the median value of a line of that product type: one price per type, for conditions.
SELECT
    basket_id AS basket,
    store_id AS store,
    product_id AS product,
    product_type AS type,
    product_category AS category,
    department,
    round(100 * median(sales_value) OVER (PARTITION BY product_type))::INTEGER AS type_cents
FROM read_parquet($folder || '/data/transactions.parquet') AS lines
JOIN read_parquet($folder || '/data/products.parquet') AS products USING (product_id)
ORDER BY transaction_timestamp, basket, product
