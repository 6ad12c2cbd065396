-- A row is a record of the JSON files. No text has the formats given, so none is guessed to be a date.
SELECT *
FROM read_json(
    [{{ files | map("text") | join(", ") }}],
    filename = {{ filename }},
    sample_size = -1,
    union_by_name = true,
    dateformat = 'never %Y',
    timestampformat = 'never %Y'
)
