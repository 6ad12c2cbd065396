{# One row per flag column and value. `is_set` is NULL for a value that is neither true nor false. #}
{% from 'items/forms/shared.sql' import trimmed %}
SELECT
    part,
    input,
    value,
    mentions,
    CASE
        WHEN {{ trimmed('word') }} IN ('true', 't', 'yes', 'y', '1') THEN TRUE
        WHEN {{ trimmed('word') }} IN ('false', 'f', 'no', 'n', '0', '?', '') THEN FALSE
    END AS is_set
FROM (
    SELECT part, input, value, count(*) AS mentions, lower(trim({{ sql.text('value') }})) AS word
    FROM {{ mentions }} AS mentions
    GROUP BY part, input, value
) AS words
