{# One row per item, labelled as pattern_id spells it: the same in any time zone and at any decimal scale. #}
{% set family = type.family.name %}
SELECT item, {{ sql.text('length(word)') }} || ':' || word AS item_label
FROM (
    SELECT
        item,
{% if family in ('DECIMAL', 'FLOAT') %}
    {% set digits = sql.float_text('item_label') if family == 'FLOAT' else sql.text('item_label') %}
        CASE
            WHEN {{ digits }} LIKE '%.%' AND {{ digits }} NOT LIKE '%e%'
                THEN trim(TRAILING '.' FROM trim(TRAILING '0' FROM {{ digits }}))
            ELSE {{ digits }}
        END AS word
{% elif family in ('DATE', 'TIMESTAMP', 'TIMESTAMP_TZ') %}
        CASE
            WHEN {{ sql.is_finite_time('item_label') }} THEN {{ sql.text(sql.since_epoch('item_label', type)) }}
            ELSE {{ sql.text('item_label') }}
        END AS word
{% else %}
        {{ sql.text('item_label') }} AS word
{% endif %}
    FROM {{ items }}
) AS spelt
