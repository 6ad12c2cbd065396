{# The result. It is sorted on item numbers, which are in the order of their labels. #}
SELECT
{% for name, value in outputs.items() %}
    {{ value }} AS {{ name | name }}{{ ',' if not loop.last }}
{% endfor %}
{% include 'patterns/scan.sql' %}
ORDER BY {{ order | join(', ') }}
{% if limit is not none %}
LIMIT {{ limit }}
{% endif %}
