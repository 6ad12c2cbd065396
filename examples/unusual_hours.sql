-- Who works unusual hours? The Adult census extract (Becker and Kohavi, UCI Machine Learning Repository).
-- Run: minesql -f examples/unusual_hours.sql --param data=$MINESQL_DATA
-- The segments whose week differs from everyone else's by over five hours, allowing for how many were tried.
MINE DEVIATIONS OF workclass, education, occupation, relationship, sex, BINS(age, [25, 45, 65])
FROM read_parquet($data || '/tables/adult.parquet')
TARGET "hours-per-week" DELTA 5
HAVING n >= 100 AND size <= 2 AND q_value <= 0.01
RETURNING antecedent, n, round(mean, 1) AS hours, median, round(difference, 1) AS versus_rest, q_value
ORDER BY abs(difference) DESC
LIMIT 25
