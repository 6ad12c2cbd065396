{# How many rows each test rejects. #}
SELECT
{% for test in tests %}
    count(CASE WHEN {{ test.sql }} THEN NULL ELSE 1 END){{ ',' if not loop.last }}
{% endfor %}
FROM {{ relation }} AS tested
