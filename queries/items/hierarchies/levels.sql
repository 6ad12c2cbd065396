{# One row per source row, with its value at each level. #}
SELECT {{ (('part', 'basket') + carried) | join(', ') }}{% for column in levels %}, {{ column }} AS level{{ loop.index }}{% endfor %}

FROM {{ rows }} AS placed
