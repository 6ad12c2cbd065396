-- Loads the example files as tables: minesql shop.duckdb -f examples/load.sql
CREATE OR REPLACE TABLE sales AS FROM read_table('examples/sales.csv');
CREATE OR REPLACE TABLE products AS FROM read_table('examples/products.csv');
CREATE OR REPLACE TABLE taxonomy AS FROM read_table('examples/taxonomy.csv');
CREATE OR REPLACE TABLE customers AS FROM read_table('examples/customers.csv');
