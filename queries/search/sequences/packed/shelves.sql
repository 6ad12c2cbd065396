{# One row per shelf, with the highest and lowest bit of each field, and where its items' keys begin.
   Under a max gap, hop_D_W marks the slots of word W from which the next element may be D slots on. #}
SELECT fields.*, CAST(fields.shelf AS BIGINT) * {{ stride }} AS first_item{% for hop in hops %}{% for word in range(words) %}, hop_{{ hop }}_{{ word }}{% endfor %}{% endfor %}

FROM (
    SELECT shelf, bit_or({{ sql.bit('low_bit + width - 1') }}) AS tops, bit_or({{ sql.bit('low_bit') }}) AS bottoms
    FROM {{ layout }}
    GROUP BY shelf
) AS fields
{% if hops %}
JOIN (
    SELECT
    {% for hop in hops %}
        {% for word in range(words) %}
        bit_or(CASE WHEN word = {{ word }} AND {{ hop }} BETWEEN nearest AND farthest THEN marks ELSE 0 END)
            AS hop_{{ hop }}_{{ word }},
        {% endfor %}
    {% endfor %}
        shelf
    FROM (
        SELECT shelf, word, earliest - slot AS nearest, latest - slot AS farthest, bit_or(mark) AS marks
        FROM {{ placed }} AS placed
        GROUP BY shelf, word, earliest - slot, latest - slot
    ) AS alike
    GROUP BY shelf
) AS hops ON hops.shelf = fields.shelf
{% endif %}
