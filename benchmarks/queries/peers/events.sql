-- One row per sequence: its events in order, each a time and a code packed into one integer,
-- because sorting small lists is much quicker than an ordered aggregate.
SELECT list_sort(list((time::BIGINT << 32) + code)) AS events
FROM records
JOIN codes ON codes.value = records.item
GROUP BY sequence
