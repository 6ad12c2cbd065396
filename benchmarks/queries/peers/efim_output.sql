-- One row per set in EFIM's output, whose lines read "2 4 #UTIL: 40".
SELECT
    [item::INTEGER - 1 FOR item IN string_split(trim(pattern), ' ')] AS items,
    replace(total, 'UTIL:', '')::BIGINT AS total_value
FROM read_csv(
    'sets.txt', delim = '#', columns = {'pattern': 'VARCHAR', 'total': 'VARCHAR'}, header = false, auto_detect = false
)
