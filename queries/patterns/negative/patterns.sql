{# One row per negative pattern. #}
SELECT
    a.part,
    {{ sql.sort(sql.concat('a.items', 'b.items')) }} AS items_coded,
    a.items AS antecedent_coded,
    b.items AS consequent_coded,
    a.size + b.size AS size,
    pairs.n,
    a.n AS n_antecedent,
    b.n AS n_consequent
FROM (
{% for pairs in batches %}
    {{ 'UNION ALL ' if not loop.first }}SELECT side, other, n FROM {{ pairs }}
{% endfor %}
) AS pairs
JOIN {{ sides }} AS a ON a.side = pairs.side
JOIN {{ sides }} AS b ON b.side = pairs.other
