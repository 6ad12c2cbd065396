{# One row per antecedent with offers in this wave. `choices` has its best offer of each item, best first. #}
SELECT
    row_number() OVER ({{ sql.any_order }}) AS pattern,
    antecedent AS items,
    {{ sql.sort(sql.collect('choice')) }} AS choices
FROM (
    SELECT antecedent, CAST(min(offer) AS BIGINT) * {{ stride }} + item AS choice
    FROM {{ offers }}
    WHERE offer > {{ first }}{{ ' AND offer <= %d' % last if last }}
    GROUP BY antecedent, item
) AS best
GROUP BY antecedent
