-- One row per event, from a file with a sequence on each line, where -1 ends an element and -2 the sequence.
WITH lines AS (
    SELECT row_number() OVER () AS sequence, string_split(line, ' -1')[:-2] AS elements
    FROM read_csv($file, columns = {'line': 'VARCHAR'}, header = false, auto_detect = false)
),
elements AS (
    SELECT sequence, generate_subscripts(elements, 1) AS time, unnest(elements) AS element
    FROM lines
)
SELECT
    sequence::INTEGER AS sequence,
    time::INTEGER AS time,
    unnest(string_split(trim(element), ' '))::INTEGER AS item
FROM elements
