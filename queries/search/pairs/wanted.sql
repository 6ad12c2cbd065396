{# The numbers of the pairs that a recount needs. #}
{% from 'search/pairs/instances.sql' import first_pair with context %}
SELECT DISTINCT {{ first_pair('earlier.id') }} + later.id AS pair
FROM {{ wanted }} AS wanted
JOIN {{ roots }} AS earlier ON earlier.item = wanted.item
JOIN {{ roots }} AS later ON later.item = wanted.other
