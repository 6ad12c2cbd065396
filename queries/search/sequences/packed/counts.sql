{# One row per candidate, with its number of sequences: the fields that have a bit set.
   Adding ones to a field's lower bits carries into its top bit if any of them is set. #}
SELECT pattern, sum({{ sql.popcount('(((marks & (~tops)) + (~tops)) | marks) & tops') }}) AS n
FROM (
    SELECT pattern, tops, w0{% for word in range(1, words) %} | w{{ word }}{% endfor %} AS marks
    FROM {{ matches }} AS matches
) AS marked
GROUP BY pattern
