-- The base table's events, and one more sequence that strings 100,000 of them together.
SELECT sequence, time, item FROM base.records
UNION ALL
SELECT 0, (rowid + 1)::INTEGER, item FROM base.records WHERE rowid < 100000
