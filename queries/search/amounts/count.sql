{# One row per candidate that occurs, with its support in parts of `whole`. #}
SELECT candidates.id, CAST(floor(sum(least(a.share, b.share)) * {{ whole }} + 0.5e0) AS BIGINT) AS n
FROM {{ data }} AS a
JOIN (SELECT {{ sql.row_key(candidates.table) }} AS id, parent, sibling FROM {{ candidates.table }}) AS candidates
    ON candidates.parent = a.node
JOIN {{ data }} AS b ON b.node = candidates.sibling AND b.basket = a.basket
GROUP BY candidates.id
