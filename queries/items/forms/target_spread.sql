{# Over the partitions: the most target items in one, and the least sum of their supports. #}
SELECT max(targets) AS targets, min(coverage) AS coverage
FROM (
    SELECT count(*) AS targets, sum(item_support) AS coverage FROM {{ items }} WHERE is_target GROUP BY part
) AS spread
