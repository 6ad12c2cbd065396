{# Every pattern, in the one partition that the items were numbered for. #}
SELECT rowid AS saved, 0 AS part FROM {{ rows }}
