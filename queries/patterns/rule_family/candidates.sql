{# The sides, as patterns that a condition on either side can read. #}
SELECT part, side, size, items AS items_coded, items AS antecedent_coded, items AS consequent_coded
FROM {{ sides }}{{ ' WHERE size <= %d' % max_size if max_size }}
