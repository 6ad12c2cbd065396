-- What sells together in the example shop? Run from the folder above: minesql -f examples/rules.sql
MINE RULES OF product
FROM 'examples/sales.csv'
GROUP BY basket_id
HAVING support >= 0.02 AND confidence >= 0.6
ORDER BY lift DESC
LIMIT 10;
