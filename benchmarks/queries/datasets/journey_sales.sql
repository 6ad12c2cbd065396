-- One row per till line of Complete Journey, with what was paid for it in cents.
SELECT basket_id AS basket, product_id AS item, round(100 * sales_value)::INTEGER AS value
FROM read_parquet($folder || '/data/transactions.parquet')
ORDER BY transaction_timestamp, basket, item
