{# The pairs that some candidate is made of, with the numbers that they have in the baskets. #}
{% from 'search/pairs/instances.sql' import first_pair with context %}
SELECT needed.*, {{ first_pair('parent') }} + sibling AS pair FROM {{ needed }} AS needed
