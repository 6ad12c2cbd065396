{# The values to bin. NaN is none, like NULL. A float counts as the number that it prints as, so 0.7 is in [0.7,1). #}
{% set is_float = type.family.name == 'FLOAT' %}
SELECT
    {{ (('part', 'basket') + carried) | join(', ') }},
    {{ sql.double(sql.text('value')) if is_float and 'DOUBLE' not in type.sql | upper else 'value' }} AS value
FROM {{ mentions }} AS mentions
{% if is_float %}
WHERE value <> {{ sql.double("'NaN'") }}
{% endif %}
