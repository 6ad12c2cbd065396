-- A row is a row of the Parquet files.
SELECT *
FROM read_parquet([{{ files | map("text") | join(", ") }}], filename = {{ filename }}, union_by_name = true)
