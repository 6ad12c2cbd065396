{# The histogram of each pattern. #}
SELECT histograms.pattern AS sample, targets.band, targets.target, histograms.n
FROM {{ histograms }} AS histograms
JOIN {{ values }} AS targets ON targets.value = histograms.value
