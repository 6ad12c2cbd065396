{# One row per saved pattern and partition that it is meant for: all those that agree with its keys. #}
SELECT saved.rowid AS saved, parts.part
FROM {{ rows }} AS saved
JOIN {{ parts }} AS parts ON TRUE
{% for key in keys %}
    AND {{ sql.same(keys[key] % ('parts.' ~ key), keys[key] % ('saved.' ~ key)) }}
{% endfor %}
WHERE parts.part IN (SELECT part FROM {{ thresholds }})
