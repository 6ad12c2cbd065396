-- One row per row of the base table and draw. Each draw swaps one item in ten for that of a random row,
-- because plain copies would flatter any method that merges equal baskets.
WITH drawn AS (
    SELECT
        records.* REPLACE ({{ key }}::BIGINT * {{ times }} + draw AS {{ key }}),
        hash(records.rowid * {{ times }} + draw) AS dice
    FROM base.records, range({{ times }}) AS draws (draw)
)
SELECT drawn.* EXCLUDE (dice) REPLACE (if(dice % 10 = 0, donor.{{ item }}, drawn.{{ item }}) AS {{ item }})
FROM drawn
JOIN base.records AS donor ON donor.rowid = (dice // 10 % (SELECT count(*) FROM base.records))::BIGINT
ORDER BY drawn.{{ key }}
