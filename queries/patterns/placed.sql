{# Each pattern, with its partition's keys and number of baskets. #}
SELECT found.*, parts.n_total{% for key in keys %}, parts.{{ key }}{% endfor %}

FROM {{ patterns }} AS found
JOIN {{ parts }} AS parts ON parts.part = found.part
