{# One row per bin that holds a value, and item that covers it. #}
{% from 'items/forms/shared.sql' import item %}
SELECT
    filled.part,
    filled.bin,
    filled.mentions,
    {{ item('runs.label', name | text, 'runs.item_value', 1, 'runs.item_lower', 'runs.item_upper') }}
FROM (SELECT part, bin, count(*) AS mentions FROM {{ binned }} GROUP BY part, bin) AS filled
JOIN {{ runs }} AS runs ON runs.part = filled.part AND filled.bin BETWEEN runs.first_bin AND runs.last_bin
