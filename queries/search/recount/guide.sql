{# The paths of the nodes to visit: each prefix of a set, plus any one of its later items. #}
SELECT DISTINCT prefix.path + {{ sql.hash('later.item') }} AS path
FROM {{ members }} AS prefix
JOIN {{ members }} AS later ON later.id = prefix.id AND later.turn > prefix.turn
