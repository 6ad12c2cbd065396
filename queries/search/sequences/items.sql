{# One row per frequent item that may be in a result, with what the tests ask about it.
   Items repeat, so any of its partition's may follow a pattern: the tails range over them all. #}
SELECT
{% for name, aggregate in (pruning.tails.items() if pruning.branch_tests else ()) %}
    {{ aggregate }} OVER (PARTITION BY part) AS {{ name }},
{% endfor %}
{% if anchor %}
    item IN (SELECT item FROM {{ anchor }} AS anchors) AS is_anchor,
{% endif %}
    frequent.*
FROM {{ items }} AS frequent
