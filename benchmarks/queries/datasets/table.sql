-- One row per row of the file.
SELECT {{ select }}
FROM {{ reader }}($file)
