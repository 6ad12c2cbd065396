-- One row per word, from a file with a sentence of word numbers on each line.
WITH lines AS (
    SELECT row_number() OVER () AS sequence, string_split(trim(line), ' ') AS words
    FROM read_csv($file, columns = {'line': 'VARCHAR'}, header = false, auto_detect = false)
)
SELECT
    sequence::INTEGER AS sequence,
    generate_subscripts(words, 1)::INTEGER AS time,
    unnest(words)::INTEGER AS item
FROM lines
