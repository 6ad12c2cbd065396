{# One row per candidate: the number of bits that its two parents share. #}
SELECT
    candidates.id,
    CAST(sum(
{% for index in range(words) %}
        {{ '+ ' if index }}{{ sql.popcount('a.b%d & b.b%d' % (index, index)) }}
{% endfor %}
    ) AS BIGINT) AS n
FROM {{ sql.spread(data, '*', candidates.fan_out) }} AS a
JOIN (SELECT {{ sql.row_key(candidates.table) }} AS id, parent, sibling FROM {{ candidates.table }}) AS candidates
    ON candidates.parent = a.node
JOIN {{ data }} AS b ON b.node = candidates.sibling AND b.word = a.word
GROUP BY candidates.id
