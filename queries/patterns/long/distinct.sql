{# The patterns of a result, each once, though it may stand in many partitions. #}
SELECT DISTINCT {% for list, column in lists.items() %}{{ ', ' if not loop.first }}{{ column | name }} AS {{ list }}{% endfor %}

FROM {{ rows }}
