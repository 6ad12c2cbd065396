{# One row per attribute and value, which is an item. #}
{% from 'items/forms/shared.sql' import item, pick %}
SELECT
    part,
    input,
    value,
    count(*) AS mentions,
    {{ item('%s || %s' % (pick('input', prefixes), sql.label('value')), pick('input', names), sql.label('value')) }}
FROM {{ mentions }} AS mentions
GROUP BY part, input, value
