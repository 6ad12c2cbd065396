{# One row per finite value of each partition: how many rows have it, where it lies, and the value before it. #}
{% from 'items/bins/scale.sql' import position %}
SELECT
    part,
    value,
    weight,
    {{ position('value', type, places) }} AS spot,
    lag(value) OVER (PARTITION BY part ORDER BY value ASC) AS below,
    row_number() OVER (PARTITION BY part ORDER BY value ASC) AS place,
    count(*) OVER (PARTITION BY part) AS different,
    sum(weight) OVER (PARTITION BY part) AS total
FROM (SELECT part, value, count(*) AS weight FROM {{ mentions }} AS mentions GROUP BY part, value) AS counted
{% if type.family.name == 'FLOAT' %}
WHERE {{ sql.is_finite('value') }}
{% elif not type.family.is_number and type.family.name != 'TIME' %}
WHERE {{ sql.is_finite_time('value') }}
{% endif %}
