-- A row is an item at a position of a sequence, from SPMF's format: -1 ends an element and -2 a sequence.
-- An element that starts with a time, such as <12>, has that for its position.
-- An empty sequence has one row, with a NULL item, so that it counts in n_total.
WITH spaced AS (
    SELECT ' ' || replace(line, {{ (delim or "\t") | text }}, ' ') || ' ' AS line
    FROM {{ lines }}
    WHERE line[1] NOT IN ('', '#', '%', '@')
),

written AS (
    SELECT unnest(CASE WHEN trim(parts[-1]) = '' THEN parts[:-2] ELSE parts END) AS elements
    FROM (SELECT string_split(replace(line, ' -2 ', '  -2  '), ' -2 ') AS parts FROM spaced)
),

numbered AS (
    SELECT
        row_number() OVER () AS sequence,
        list_filter(
            string_split(replace(elements, ' -1 ', '  -1  '), ' -1 '), lambda element: trim(element) <> ''
        ) AS elements
    FROM written
),

elements AS (
    SELECT
        sequence,
        unnest(range(1, greatest(len(elements), 1) + 1)) AS position,
        trim(unnest(elements)) AS element
    FROM numbered
),

timed AS (
    SELECT
        sequence,
        position,
        element,
        CASE WHEN starts_with(element, '<') THEN regexp_extract(element, '^<\d{1,18}>') ELSE '' END AS time
    FROM elements
),

items AS (
    SELECT
        sequence,
        CASE WHEN time = '' THEN position ELSE CAST(time[2:-2] AS BIGINT) END AS position,
        unnest(coalesce(string_split(element[length(time) + 1:], ' '), [NULL])) AS item
    FROM timed
)

SELECT sequence, position, item
FROM items
WHERE item IS DISTINCT FROM ''
