{# The pairs that some candidate is made of, with the numbers that they have in the baskets. #}
{% from 'search/pairs/instances.sql' import offset %}
SELECT needed.*, {{ offset('parent', stride) }} + sibling AS pair FROM {{ needed }} AS needed
