{# One row per item: a bin or, for RANGES, a run of adjacent bins short of them all. #}
{% from 'items/forms/shared.sql' import pick %}
SELECT *, {{ prefix | text }} || item_value AS label
FROM (
    SELECT
        opening.part,
        opening.bin AS first_bin,
        closing.bin AS last_bin,
        opening.item_lower,
        closing.item_upper,
{% if form.names %}
        {{ pick('opening.bin', form.names) }} AS item_value
{% else %}
        coalesce('[' || opening.item_lower, '(-inf') || ',' || coalesce(closing.item_upper, 'inf') || ')' AS item_value
{% endif %}
    FROM {{ bins }} AS opening
    JOIN {{ bins }} AS closing ON closing.part = opening.part AND closing.bin {{ '>=' if form.runs else '=' }} opening.bin
{% if form.runs %}
    WHERE opening.lowest IS NOT NULL OR closing.beyond IS NOT NULL
{% endif %}
) AS runs
