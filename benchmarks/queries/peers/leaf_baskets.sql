-- One row per basket, with the codes of its paths through the hierarchy.
SELECT list(leaves.code) AS codes
FROM records
JOIN leaves USING ({{ levels | join(', ') }})
GROUP BY basket
