{# The items, each with all of `whole` unless it has no amount anywhere. #}
SELECT
    item,
    part,
    CAST(CASE WHEN item IN (SELECT item FROM {{ shares }}) THEN {{ whole }} ELSE 0 END AS BIGINT) AS n,
    item_label, item_n, item_support, item_attribute, item_level{% for name in attributes %}, {{ name }}{% endfor %}

FROM {{ items }}
