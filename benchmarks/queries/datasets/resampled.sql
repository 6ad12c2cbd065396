-- One row per row of the base table and draw. Each draw swaps one item in ten for that of a random row,
-- because plain copies would flatter any method that merges equal baskets.
WITH lines AS MATERIALIZED (
    SELECT *, rowid AS line, count(*) OVER () AS n_lines FROM base.records
),
drawn AS (
    SELECT
        lines.* REPLACE ({{ key }}::BIGINT * {{ times }} + draw AS {{ key }}),
        hash(line * {{ times }} + draw) AS dice,
        if(dice % 10 = 0, (dice // 10 % n_lines::UBIGINT)::BIGINT, line) AS donor_line
    FROM lines, range({{ times }}) AS draws (draw)
)
SELECT drawn.* EXCLUDE (line, n_lines, dice, donor_line) REPLACE (donor.item AS item)
FROM drawn
JOIN lines AS donor ON donor.line = drawn.donor_line
ORDER BY drawn.{{ key }}
