{# A row, if a column of unknown type turns out to need other SQL. #}
{% import 'scripts/%s.sql' % dialect as script %}
SELECT 1 AS found
FROM (SELECT * FROM {{ source }} LIMIT 1) AS sampled
WHERE {% for name in names %}{{ ' OR ' if not loop.first }}{{ script.is_list_or_enum(name) }}{% endfor %}
