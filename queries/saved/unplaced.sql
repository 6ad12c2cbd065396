{# How many saved patterns belong to a partition that the data lacks. #}
SELECT count(*)
FROM {{ rows }} AS saved
LEFT JOIN {{ parts }} AS parts ON TRUE
{% for key in keys %}
    AND {{ sql.same(keys[key] % ('parts.' ~ key), keys[key] % ('saved.' ~ key)) }}
{% endfor %}
WHERE parts.part IS NULL
