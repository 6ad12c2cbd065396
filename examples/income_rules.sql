-- What goes with a large income? The Adult census extract (Becker and Kohavi, UCI Machine Learning Repository).
-- Run: minesql -f examples/income_rules.sql --param data=$MINESQL_DATA
-- A third of the incomes are NULL. Those rows are left out, and a notice says so.
MINE RULES OF
    * EXCLUDE (fnlwgt, "education-num", "capital-loss"),
    BINS(age, 4),
    BINS("hours-per-week", [35, 41, 60], ['part-time', 'full-time', 'overtime', 'extreme']) AS hours,
    BINS("capital-gain", 3),
    LUMP("native-country", 0.01) AS country
FROM read_parquet($data || '/tables/adult.parquet')
TARGET income
HAVING n >= 300 AND size <= 4 AND confidence >= 0.75 AND improvement > 0.02 AND 'income=large' IN consequent
RETURNING antecedent, consequent, n, round(confidence, 3) AS share, round(lift, 2) AS times_usual
LIMIT 20
