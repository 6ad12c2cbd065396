{# One row per candidate that occurs, with its support in parts of `whole`. #}
SELECT candidates.rowid AS id, CAST(floor(sum(least(a.share, b.share)) * {{ whole }} + 0.5e0) AS BIGINT) AS n
FROM {{ data }} AS a
JOIN {{ candidates }} AS candidates ON candidates.parent = a.node
JOIN {{ data }} AS b ON b.node = candidates.sibling AND b.basket = a.basket
GROUP BY candidates.rowid
