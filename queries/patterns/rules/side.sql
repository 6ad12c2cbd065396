{# The side of a rule that the item `member` is on. #}
CASE WHEN {{ sql.contains('consequent_coded', 'member') }} THEN 'consequent' ELSE 'antecedent' END
