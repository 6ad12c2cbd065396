-- The one row holds for each column its number of values, how many of them read back the same as an integer,
-- how many stand for a missing value, and the least and greatest of the others.
{% set markers = missing | map("text") | join(", ") %}
SELECT
    {% for column in columns %}
    {% set value = column.stored_as %}
    {% set present = "CASE WHEN " ~ value ~ " NOT IN (" ~ markers ~ ") THEN " ~ value ~ " END" %}
    (
        count({{ value }}),
        count(CASE WHEN CAST(TRY_CAST({{ value }} AS BIGINT) AS VARCHAR) = {{ value }} THEN 1 END),
        {% if usage.is_exact(column.name) %}
        0, NULL, NULL
        {% else %}
        count({{ value }}) - count({{ present }}), min({{ present }}), max({{ present }})
        {% endif %}
    ),
    {% endfor %}
FROM {{ rows }}
