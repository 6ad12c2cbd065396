{# The sets whose counts give the shorter rules' confidences. #}
{% for rules in levels %}
{{ 'UNION ALL' if not loop.first }}
SELECT antecedent AS items FROM {{ rules }}
UNION ALL
SELECT items FROM {{ rules }}
{% endfor %}
