-- Words that go together in 2,246 Associated Press articles (TREC-1, from the R package topicmodels).
-- Run: minesql -f examples/related_words.sql --param data=$MINESQL_DATA
-- A support of 0.6 means that 60% of each word's uses are matched by the others', article by article.
MINE ITEMSETS OF MIN_APRIORI(term, count)
FROM read_parquet($data || '/tables/associated_press.parquet')
GROUP BY doc
HAVING support >= 0.6 AND size >= 2 AND MIN(item_n) >= 20
RETURNING items, round(support, 3) AS overlap, MIN(item_n) AS articles
ORDER BY support DESC
LIMIT 25
