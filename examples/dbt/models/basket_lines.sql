-- One row per product in a basket.
SELECT basket_id, product FROM read_csv('../sales.csv')
