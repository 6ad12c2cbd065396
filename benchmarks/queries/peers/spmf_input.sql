-- One row per line of SPMF's input. Its items start at 1, and are sorted within an element.
WITH elements AS (
    SELECT sequence, time, array_to_string(list_sort(list_distinct(list(code + 1))), ' ') AS element
    FROM records
    JOIN codes ON codes.value = records.item
    GROUP BY sequence, time
)
SELECT string_agg(element, ' -1 ' ORDER BY time) || ' -1 -2' AS line
FROM elements
GROUP BY sequence
