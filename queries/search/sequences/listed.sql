{# One row per candidate, with its steps. #}
SELECT
    candidates.pattern,
    {{ sql.concat('parents.steps', sql.list('candidates.item + candidates.joins * %d' % JOINS)) }} AS steps
FROM {{ candidates }} AS candidates
JOIN {{ level.patterns }} AS parents ON parents.pattern = candidates.parent
