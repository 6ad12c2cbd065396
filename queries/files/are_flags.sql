-- The one row says of each column whether it holds only what FLAGS reads as true or false.
SELECT
    {% for column in columns %}
    bool_and(
        regexp_full_match(coalesce(CAST({{ column | name }} AS VARCHAR), ''), '(?i)true|false|yes|no|[tfyn?]|[01](\.0)?|')
    ),
    {% endfor %}
FROM {{ rows }}
