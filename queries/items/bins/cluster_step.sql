{# For each group, the best bins that end with it, one more than in `fewer`: their score, and where the others end.
   The squared distances to the bins' means are least where the sum of moment^2 / mass is greatest. Rounding lets
   the earlier cut win a tie, whatever the order of the sums. #}
{% if fewer %}
SELECT part, place, mass, moment, score, {{ sql.concat('ends', sql.list('CAST(cut AS INTEGER)')) }} AS ends
FROM (
    SELECT *, row_number() OVER (PARTITION BY part, place ORDER BY round(score * 1e13) DESC, cut ASC) AS standing
    FROM (
        SELECT
            closing.part,
            closing.place,
            closing.mass,
            closing.moment,
            fewer.score + power(closing.moment - fewer.moment, 2) / (closing.mass - fewer.mass) AS score,
            fewer.place AS cut,
            fewer.ends
        FROM {{ groups }} AS closing
        JOIN {{ fewer }} AS fewer ON fewer.part = closing.part AND fewer.place < closing.place
    ) AS options
) AS ranked
WHERE standing = 1
{% else %}
SELECT part, place, mass, moment, moment * moment / mass AS score, {{ sql.empty_list('INTEGER') }} AS ends
FROM {{ groups }}
{% endif %}
