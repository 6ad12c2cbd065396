{# One row per sequence of several elements, cut before its last. #}
SELECT
    part,
    steps,
    size,
    length,
    n,
    antecedent_size,
    {{ sql.slice('steps', 1, 'antecedent_size') }} AS antecedent,
    {{ sql.slice('steps', 'antecedent_size + 1', 'size') }} AS consequent
FROM (
    SELECT found.*, {{ sql.element(coding.starts('steps'), 'length') }} - 1 AS antecedent_size
    FROM {{ found }} AS found
    WHERE length > 1
) AS measured
WHERE size - antecedent_size <= {{ max_consequent }}
