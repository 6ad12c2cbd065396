-- The one row holds for each column its number of values, how many of them stand for a missing value,
-- and the least and greatest of the others.
{% set markers = missing | map("text") | join(", ") %}
SELECT
    {% for column in columns %}
    {% set value = "CASE WHEN " ~ column.stored_as ~ " NOT IN (" ~ markers ~ ") THEN " ~ column.stored_as ~ " END" %}
    (count({{ column.stored_as }}), count({{ column.stored_as }}) - count({{ value }}), min({{ value }}), max({{ value }})),
    {% endfor %}
FROM {{ rows }}
