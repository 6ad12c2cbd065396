-- One row per item that may be frequent. Counting lines is cheaper than counting baskets, and errs on the safe side.
SELECT
    {{ item }} AS value,
    {%- for attribute in attributes %}
    any_value({{ attribute }}) AS {{ attribute }},
    {%- endfor %}
    count(*) AS lines
FROM {{ source }}
WHERE {{ item }} IS NOT NULL
GROUP BY {{ item }}
HAVING count(*) >= {{ n }}
ORDER BY lines DESC, value
