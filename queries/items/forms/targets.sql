{# Each basket as one row, for a TARGET that is an aggregate. It has none of the columns that conditions ask for. #}
SELECT part, basket, target{% for name in absent %}, CAST(NULL AS {{ source.types[name].sql }}) AS {{ name }}{% endfor %}

FROM {{ source.baskets }} AS baskets
