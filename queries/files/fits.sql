-- The one row counts, for each trial, the values of a column that a reading fits.
SELECT
    {% for column, reading in trials %}
    count(
        CASE WHEN regexp_full_match({{ column.stored_as }}, {{ reading.shape | text }})
            THEN {{ reading.sql(column.stored_as) }} END
    ),
    {% endfor %}
FROM {{ rows }}
