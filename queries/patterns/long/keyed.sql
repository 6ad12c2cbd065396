{# The coded patterns, under the names that their lists have while they are mined. #}
SELECT saved AS pattern{% for list in lists %}, {{ list }} AS {{ list }}_coded{% endfor %}

FROM {{ coded }} AS coded
