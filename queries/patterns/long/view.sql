{# The long view, in an order that doesn't depend on the run. #}
SELECT ids.pattern_id{% for column in fields.values() %}, members.{{ column }}{% endfor %}

FROM {{ members }} AS members
JOIN {{ ids }} AS ids ON ids.pattern = members.pattern
ORDER BY ids.pattern_id ASC, members.turn ASC
