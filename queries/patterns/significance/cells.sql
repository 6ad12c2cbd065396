{# One row per pattern: a 2x2 table whose upper tail in `a` is the p-value. A lower tail is the upper one of
   the table with its columns swapped. b and c are sorted, so that a rule and its reverse share a table. #}
{% set both, neither = 'n', 'n_total - n_antecedent - n_consequent + n' %}
{% set only_x, only_y = 'n_antecedent - n', 'n_consequent - n' %}
{% set a, b, c, d = (only_x, both, neither, only_y) if is_lower else (both, only_x, only_y, neither) %}
SELECT pattern, {{ a }} AS a, least({{ b }}, {{ c }}) AS b, greatest({{ b }}, {{ c }}) AS c, {{ d }} AS d
FROM {{ patterns }} AS patterns
