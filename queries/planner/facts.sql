{# For each feature: its least and greatest value, and how many are NULL, not finite, or not whole. #}
SELECT
{% for name in features %}
    min({{ name }}),
    max({{ name }}),
    count(*) - count({{ name }}),
    count(CASE WHEN NOT {{ sql.is_finite(sql.double(name)) }} THEN 1 END),
    count(CASE WHEN {{ name }} <> floor({{ name }}) THEN 1 END){{ ',' if not loop.last }}
{% endfor %}
FROM {{ items }}
