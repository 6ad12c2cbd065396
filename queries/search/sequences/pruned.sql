{# GSP's prune: the candidates whose subsequences are all frequent. Under a max gap only contiguous ones must be. #}
SELECT candidates.*
FROM {{ candidates }} AS candidates
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ subsequences }} AS subsequences
    LEFT JOIN {{ level.patterns }} AS frequent ON frequent.steps = subsequences.steps
    WHERE subsequences.pattern = candidates.pattern AND frequent.n IS NULL{{ ' AND is_contiguous' if clock.max_gap }}
)
