{# One row per basket and item in it and, for sequences, time. Repeated lines count once. #}
SELECT DISTINCT mentions.basket, codes.item{{ ', mentions.time' if timed }}
FROM {{ mentions }} AS mentions
JOIN {{ codes }} AS codes ON codes.value = mentions.value{{ ' AND codes.part = mentions.part' if partitioned }}
