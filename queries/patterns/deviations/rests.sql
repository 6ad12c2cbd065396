{# The histogram of the baskets outside each pattern for which subtraction is too coarse. #}
SELECT compared.pattern AS sample, targets.band, targets.target, targets.n - coalesce(histograms.n, 0) AS n
FROM {{ compared }} AS compared
JOIN {{ values }} AS targets ON targets.part = compared.part
LEFT JOIN (
    SELECT pattern, value, CAST(sum(n) AS BIGINT) AS n
    FROM {{ histograms }} AS histograms
    WHERE pattern IN (SELECT pattern FROM {{ compared }} WHERE is_coarse)
    GROUP BY pattern, value
) AS histograms ON histograms.pattern = compared.pattern AND histograms.value = targets.value
WHERE compared.is_coarse AND targets.n > coalesce(histograms.n, 0)
