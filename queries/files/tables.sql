{# Files as tables. DuckDB's reader is told a text file's layout and guesses nothing, so that no row is dropped
   and every cell arrives as written. The columns are c0, c1 and so on, until types.sql names and types them.

       id,item        c0     c1
       1, tea     ->  1      tea
       Total,         Total  NULL   <- a margin, which is then left out #}

{% macro _texts(texts) %}[{{ texts | map('text') | join(', ') }}]{% endmacro %}

{% macro _has_value(width) %}coalesce({% for index in range(width) %}c{{ index }}, {% endfor %}NULL) IS NOT NULL{% endmacro %}

{# One row per file that matches. #}
{% macro matches(pattern) %}
SELECT file FROM glob({{ pattern | text }}) ORDER BY file
{% endmacro %}

{# The one row holds the bytes of a remote file. #}
{% macro content(url) %}
SELECT content FROM read_blob({{ url | text }})
{% endmacro %}

{# One row per row of the files. #}
{% macro parquet(files, filename) %}
FROM read_parquet({{ _texts(files) }}, filename = {{ filename }}, union_by_name = true)
{% endmacro %}

{# One row per record. No text has the formats given, so none is guessed to be a date. #}
{% macro json(files, filename) %}
FROM read_json(
    {{ _texts(files) }}, filename = {{ filename }}, sample_size = -1, union_by_name = true,
    dateformat = 'never %Y', timestampformat = 'never %Y'
)
{% endmacro %}

{# One row per record of some working copies: c0, c1 and so on. #}
{% macro _records(copies, numbers, width, delim, quote) %}
read_csv(
    [{% for number in numbers %}{{ copies.patterns[number] | text }}, {% endfor %}],
    columns = { {% for index in range(width) %}c{{ index }}: 'VARCHAR', {% endfor %} },
    auto_detect = false, header = false, hive_partitioning = false, max_line_size = {{ copies.longest_line }},
    delim = {{ delim | text }}, quote = {{ quote | text }}, escape = {{ quote | text }}, new_line = '\n'
)
{% endmacro %}

{# One row per record other than a repeat of the header: its file's number, and the trimmed cells. #}
{% macro cells(copies, files, nulls) %}
{% for (layout, order), numbers in files.items() %}
SELECT
    {{ numbers }}[CAST(file_index AS INTEGER) + 1] AS file,
    {% for index in order %}
    if(trim(c{{ index }}) IN ({{ nulls | map('text') | join(', ') }}), NULL, trim(c{{ index }})) AS c{{ loop.index0 }},
    {% endfor %}
FROM {{ _records(copies, numbers, layout.width, layout.delim, layout.quote) }}
{% for name in layout.header if layout.header | select | list | length > 1 %}
{{ 'WHERE' if loop.first else '    OR' }} coalesce(trim(c{{ loop.index0 }}), '') <> {{ name | text }}
{% endfor %}
{{ 'UNION ALL' if not loop.last }}
{% endfor %}
{% endmacro %}

{# Each file's first and last rows with a value: rowid, whether it is the first, file and the cells. #}
{% macro margins(cells, width) %}
SELECT rowid, rowid = first, cells.*
FROM {{ cells }} AS cells
JOIN (
    SELECT file, min(rowid) AS first, max(rowid) AS last FROM {{ cells }} WHERE {{ _has_value(width) }} GROUP BY file
) USING (file)
WHERE rowid IN (first, last)
ORDER BY rowid
{% endmacro %}

{# The one row counts the rows, those with a value, the first column's distinct values, and each column's values. #}
{% macro counts(rows, width) %}
SELECT count(*), count(*) FILTER ({{ _has_value(width) }}), count(DISTINCT c0), count(COLUMNS('^c\d+$'))
FROM {{ rows }}
{% endmacro %}

{# One row per row of data: the cells and filename. Blank ones are kept only with `all`, and subtotals never. #}
{% macro body(cells, width, paths, margins, gap, all) %}
SELECT *, {{ _texts(paths) }}[file + 1] AS filename
FROM {{ cells }}
WHERE {{ 'true' if all else _has_value(width) }}{% for row in margins %} AND rowid <> {{ row }}{% endfor +%}
    {{ "AND (c0 LIKE '%% Total' AND c%d IS NULL) IS NOT TRUE" % gap if gap }}
{% endmacro %}

{# One row per item in a copy of baskets or sequences: `key`, position, item. A record has its number and its
   elements, cut at chr(30), whose items are cut at chr(31). With none, it has a NULL item and counts in n_total. #}
{% macro items(copies, key, has_times) %}
WITH elements AS (
    SELECT c0, generate_subscripts(elements, 1) AS position, unnest(elements) AS element
    FROM (SELECT c0, string_split(coalesce(c1, ''), chr(30)) AS elements FROM {{ _records(copies, [0], 2, ',', '"') }})
)

SELECT
    CAST(c0 AS BIGINT) AS {{ key }},
    coalesce(TRY_CAST(time AS BIGINT), position) AS position,
    nullif(unnest(string_split(if(time = '', element, ltrim(element[length(time) + 3:], chr(31))), chr(31))), '') AS item
FROM (SELECT *, {{ "regexp_extract(element, '^<(\\d{1,18})>', 1)" if has_times else "''" }} AS time FROM elements)
{% endmacro %}
