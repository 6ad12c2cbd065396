{# One row, with the value of each setting. #}
SELECT
{% for name in names %}
    current_setting({{ name | text }}){{ ',' if not loop.last }}
{% endfor %}
