{# The values, as text, that are in enough baskets to stay items of their own. #}
SELECT seen.part, seen.written AS value
FROM {{ values }} AS seen
JOIN {{ parts }} AS parts ON parts.part = seen.part
WHERE {{ sql.double('seen.n') }} / parts.n_total >= {{ '%.17e' % share }}
