{# How many nodes there are of each size and number of perfect items. #}
SELECT size, {{ coding.size('perfect') }}, count(*)
FROM (
{% include 'search/itemsets/all_nodes.sql' %}
) AS nodes
GROUP BY 1, 2
