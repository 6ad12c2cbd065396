{# One row per candidate, with its number of sequences. Each has one first match, so none counts twice. #}
SELECT pattern, sum({% for word in range(words) %}{{ ' + ' if word }}{{ sql.popcount('w%d' % word) }}{% endfor %}) AS n
FROM {{ matches }} AS matches
GROUP BY pattern
