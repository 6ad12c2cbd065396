{# One row per given sequence, with its count. #}
SELECT
    given.part,
    given.steps,
    CAST({{ sql.length('given.steps') }} AS INTEGER) AS size,
    CAST({{ sql.length(coding.starts('given.steps')) }} AS INTEGER) AS length,
    counts.n
FROM {{ given }} AS given
JOIN {{ counts }} AS counts ON counts.pattern = given.pattern
