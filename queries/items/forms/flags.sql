{# One row per flag column and way of writing true in it. #}
{% from 'items/forms/shared.sql' import item, pick %}
SELECT
    part,
    input,
    value,
    mentions,
    {{ item(pick('input', names), pick('input', names), "'true'") }}
FROM {{ readings }}
WHERE is_set
