{# One row per distinct table whose p-value is below 1, with the table `tail_*` that its sum starts from.
   Terms must fall, so at or below the mean it is the other tail that is summed. #}
SELECT
    row_number() OVER ({{ sql.any_order }}) AS id,
    a, b, c, d, is_above,
{% for cell, other in {'a': 'b + 1', 'b': 'a - 1', 'c': 'd - 1', 'd': 'c + 1'}.items() %}
    {{ sql.double('CASE WHEN is_above THEN %s ELSE %s END' % (cell, other)) }} AS tail_{{ cell }}{{ ',' if not loop.last }}
{% endfor %}
FROM (
    SELECT a, b, c, d, {{ sql.double('a') }} * d > {{ sql.double('b') }} * c AS is_above
    FROM {{ cells }} AS cells
    WHERE a > 0 AND d > 0
    GROUP BY a, b, c, d
) AS distinct_cells
