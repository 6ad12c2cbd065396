-- One row per click of a generated log, in the order of time. A visitor comes on five days, and a visit's length is
-- exponential. Each of 500 pages links to 20, and both the first page and the links are chosen by Zipf's law.
WITH RECURSIVE clicks (visit, step, steps, seen_at, page) AS (
    SELECT
        visit,
        1,
        ceil(-7.5 * ln((hash(visit) % 1000000 + 0.5) / 1e6))::INTEGER,
        TIMESTAMP '2026-01-01' + to_days((visit % 5 * 6)::INTEGER) + to_seconds(hash(visit, 'start') % 400000),
        floor(pow(500, hash(visit, 'page') % 1000000 / 1e6))::INTEGER
    FROM range({{ events // 8 }}) AS visits (visit)
    UNION ALL
    SELECT
        visit,
        step + 1,
        steps,
        seen_at + to_seconds(1 + hash(hash(visit) + step, 'wait') % 120),
        floor(pow(500, hash(20 * page + floor(pow(20, hash(hash(visit) + step) % 1000000 / 1e6))::INTEGER) % 1000000 / 1e6))::INTEGER
    FROM clicks
    WHERE step < steps
)
SELECT visit // 5 AS visitor, seen_at, '/page/' || page AS page
FROM clicks
ORDER BY seen_at, visitor
