{# Types for columns of text. A *spelling* is a cell as written, and a *reading* turns spellings into values.
   A *misfit* is a spelling that a reading can't take, and *twins* are two spellings that it makes one value.

   Read as numbers, 1.50 and 2.5 are fine, $3 is a misfit, and 250.1 and 250.10 are twins. #}

{# One row per column and spelling: position, spelling, n, and whether among numbers or dates it is_missing. #}
{% macro spellings(rows, columns) %}
SELECT position, spelling, count(*) AS n, spelling IN (
    'NA', 'N/A', 'n/a', 'NaN', 'nan', 'NULL', 'null', 'None', '\N', '?', '-',
    '#N/A', '#VALUE!', '#DIV/0!', '#REF!', '#NUM!', '#NAME?'
) AS is_missing
FROM (
    SELECT
        unnest(range({{ columns | length }})) AS position,
        unnest([{{ columns | map(attribute='stored_as') | join(', ') }}]) AS spelling
    FROM {{ rows }}
)
WHERE spelling IS NOT NULL
GROUP BY position, spelling
{% endmacro %}

{# One row per column that isn't empty: position, whether its known spellings read back the same as integers,
   the least, commonest and greatest of those, and a spelling that is_missing. #}
{% macro profiles(spellings) %}
SELECT
    position,
    bool_and(CAST(TRY_CAST(known AS BIGINT) AS VARCHAR) IS NOT DISTINCT FROM known) AND count(known) > 0,
    list_distinct([min(known), arg_max(known, (n, known)), max(known)]), min(spelling) FILTER (is_missing)
FROM (SELECT *, if(is_missing, NULL, spelling) AS known FROM {{ spellings }})
GROUP BY position
{% endmacro %}

{# The one row tells of a reading: the share of cells that it fits, a misfit, and two twins. #}
{% macro trial(spellings, position, reading) %}
SELECT
    coalesce(sum(n) FILTER (value IS NOT NULL), 0) / sum(n) FILTER (NOT is_missing),
    min(one) FILTER (value IS NULL AND NOT is_missing),
    min([one, other]) FILTER (value IS NOT NULL AND one <> other)
FROM (
    SELECT
        CASE WHEN regexp_full_match(spelling, {{ reading.shape | text }}) THEN {{ reading.sql('spelling') }} END AS value,
        is_missing, sum(n) AS n, min(spelling) AS one, max(spelling) AS other
    FROM {{ spellings }}
    WHERE position = {{ position }}
    GROUP BY value, is_missing
)
{% endmacro %}

{# The row, if there is one, holds a spelling that two readings take differently, and what each makes of it. #}
{% macro disagreement(spellings, position, one, other) %}
SELECT spelling, CAST({{ one.sql('spelling') }} AS VARCHAR) AS one, CAST({{ other.sql('spelling') }} AS VARCHAR) AS other
FROM {{ spellings }}
WHERE position = {{ position }} AND one <> other
ORDER BY spelling
LIMIT 1
{% endmacro %}

{# One row per column among `positions`, with two spellings that differ only in letter case or width, a final point,
   the spaces around them or how their accents are stored. Truth values are left out: FLAGS reads them in any case. #}
{% macro lookalikes(spellings, positions, wide, narrow) %}
SELECT position, min(pair)
FROM (
    SELECT position, [min(spelling), max(spelling)] AS pair
    FROM {{ spellings }}
    WHERE position IN {{ positions }} AND lower(spelling) NOT IN ('true', 'false', 't', 'f', 'yes', 'no', 'y', 'n')
    GROUP BY position, rtrim(lower(trim(CASE
        WHEN strlen(spelling) = length(spelling) THEN spelling
        ELSE translate(nfc_normalize(spelling), {{ wide | text }}, {{ narrow | text }})
    END)), '.')
    HAVING count(*) > 1
)
GROUP BY position
ORDER BY position
{% endmacro %}

{# One row per row, with its columns named and typed. #}
{% macro typed(rows, columns) %}
SELECT
    {% for column in columns %}
    {{ column.reading.sql(column.stored_as) if column.reading else column.stored_as }} AS {{ column.name | name }},
    {% endfor %}
FROM {{ rows }}
{% endmacro %}
