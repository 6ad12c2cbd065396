-- One row per item of a basket, from a file with a basket on each line.
WITH lines AS (
    SELECT row_number() OVER () AS basket, line
    FROM read_csv($file, columns = {'line': 'VARCHAR'}, header = false, auto_detect = false)
)
SELECT basket::INTEGER AS basket, unnest(string_split(trim(line), ' '))::INTEGER AS item
FROM lines
