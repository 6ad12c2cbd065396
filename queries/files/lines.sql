-- A row is a line of the files, in order. No text holds the delimiter, so no line is split.
SELECT trim(line) AS line
FROM read_csv(
    [{{ copies | map("text") | join(", ") }}],
    columns = {'line': 'VARCHAR'},
    auto_detect = false,
    header = false,
    delim = chr(30) || chr(29) || chr(28),
    quote = '',
    escape = '',
    new_line = '\n',
    max_line_size = {{ longest_line }},
    hive_partitioning = false
)
