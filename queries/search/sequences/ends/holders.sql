{# One row per candidate and sequence that holds it. #}
SELECT DISTINCT pattern, sequence
FROM {{ matches }} AS matches
