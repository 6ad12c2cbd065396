{# The side of a rule that the item `member` is on. #}
CASE WHEN {{ coding.has('consequent_coded', 'member') }} THEN 'consequent' ELSE 'antecedent' END
