{# The partitions, with `whole` in place of their number of baskets. #}
SELECT part, {% for key in keys %}{{ key }}, {% endfor %}CAST({{ whole }} AS BIGINT) AS n_total FROM {{ parts }}
