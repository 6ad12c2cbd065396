-- The one row counts, for each reading, the values of the column that it fits.
SELECT
    {% for reading in readings %}
    coalesce(sum(n) FILTER (
        WHERE CASE WHEN regexp_full_match(value, {{ reading.shape | text }}) THEN {{ reading.sql("value") }} END
            IS NOT NULL
    ), 0),
    {% endfor %}
FROM (SELECT {{ column.stored_as }} AS value, count(*) AS n FROM {{ rows }} GROUP BY ALL)
