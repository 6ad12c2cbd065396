{# What `minesql rules FILE` and its like ask of a file, to find out how it holds its baskets. #}

{# The one row says what each column holds: 'flags' that FLAGS reads, 'text', 'keys' if it is the first and
   no value repeats, 'quantities' if some row has none, or other 'numbers'. #}
{% macro contents(rows, columns) %}
SELECT
    {% for column in columns %}
    {% set value = 'CAST(%s AS VARCHAR)' % (column | name) %}
    {% set number = 'TRY_CAST(%s AS DOUBLE)' % value %}
    CASE
        WHEN bool_and(regexp_full_match(coalesce({{ value }}, ''), '(?i)true|false|yes|no|[tfyn?]|[01]|')) THEN 'flags'
        WHEN count({{ number }}) < count({{ value }}) THEN 'text'
        WHEN count(DISTINCT {{ value }}) = count(*) AND {{ loop.first }} THEN 'keys'
        WHEN count(*) FILTER ({{ number }} > 0) < count(*) THEN 'quantities'
        ELSE 'numbers'
    END,
    {% endfor %}
FROM {{ rows }}
{% endmacro %}

{# The one row says whether the rows are baskets padded to one length: some end in empty cells, none has a gap,
   the first column shares a value with another, and the header, if one was read, names an item. #}
{% macro is_padded(rows, columns) %}
SELECT
    bool_or(cells[-1] IS NULL)
    AND bool_and(list_count(cells[:list_count(cells)]) = list_count(cells))
    AND list_has_any(list(DISTINCT cells[1]), flatten(list(DISTINCT cells[2:])))
    {% if columns[0] != 'column0' %}
    AND bool_or(list_has_any(cells, [{{ columns | map('text') | join(', ') }}]))
    {% endif %}
FROM (SELECT [{% for column in columns %}CAST({{ column | name }} AS VARCHAR), {% endfor %}] AS cells FROM {{ rows }})
{% endmacro %}

{# The one row counts the baskets. If each is a single row with its items listed in one cell, it also says
   whether those lists are in brackets. #}
{% macro basket_count(rows, keys, item) %}
SELECT
    count(*),
    CASE WHEN max(row_count) = 1 AND bool_or(contains(cell, ',')) THEN bool_and(cell LIKE '[%]') END
FROM (
    SELECT
        count(*) AS row_count,
        any_value(CASE WHEN typeof({{ item }}) = 'VARCHAR' THEN CAST({{ item }} AS VARCHAR) END) AS cell
    FROM {{ rows }}
    GROUP BY {{ keys }}
)
{% endmacro %}
