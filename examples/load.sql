-- Loads the example files as tables: minesql shop.duckdb -f examples/load.sql
CREATE OR REPLACE TABLE sales AS FROM 'examples/sales.csv';
CREATE OR REPLACE TABLE products AS FROM 'examples/products.csv';
CREATE OR REPLACE TABLE taxonomy AS FROM 'examples/taxonomy.csv';
CREATE OR REPLACE TABLE customers AS FROM 'examples/customers.csv';
