{# One row per partition and label that a saved pattern needs in it. #}
SELECT parts.part, labels.label
FROM (
    SELECT DISTINCT members.label{% for key in keys %}, saved.{{ key }}{% endfor %}

    FROM {{ members }} AS members
{% if keys %}
    JOIN {{ rows }} AS saved ON saved.rowid = members.saved
{% endif %}
) AS labels
JOIN {{ parts }} AS parts ON TRUE
{% for key in keys %}
    AND {{ sql.same(keys[key] % ('parts.' ~ key), keys[key] % ('labels.' ~ key)) }}
{% endfor %}
WHERE parts.part IN (SELECT part FROM {{ thresholds }})
