-- The one row says whether every item reads back the same as an integer.
SELECT bool_and(CAST(TRY_CAST(item AS BIGINT) AS VARCHAR) IS NOT DISTINCT FROM item)
FROM (SELECT DISTINCT item FROM {{ items }})
