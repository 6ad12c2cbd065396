{# For each attribute, how many items have none. #}
SELECT {% for name in names %}{{ ', ' if not loop.first }}count(*) - count({{ name }}){% endfor %}

FROM {{ items }}
