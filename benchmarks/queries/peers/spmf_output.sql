-- One row per pattern in SPMF's output, whose lines read "1 2 -1 3 -1 #SUP: 40".
SELECT
    [string_split(trim(element), ' ')::INTEGER[] FOR element IN string_split(pattern, ' -1')[:-2]] AS elements,
    replace(count, 'SUP:', '')::BIGINT AS n
FROM read_csv(
    'patterns.txt', delim = '#', columns = {'pattern': 'VARCHAR', 'count': 'VARCHAR'},
    header = false, auto_detect = false
)
