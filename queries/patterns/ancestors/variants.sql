{# One row per rule and legal way to keep or replace its items up to `place`, with the products of their shares. #}
{% set is_replaced = 'CASE WHEN choices.other = choices.item THEN 0 ELSE 1 END' %}
SELECT
    rules.pattern,
{% if shorter %}
    {{ sql.concat('shorter.chosen', sql.list('choices.other')) }} AS chosen,
    {{ sql.concat('shorter.above', 'choices.above') }} AS above,
    shorter.replaced + {{ is_replaced }} AS replaced,
    shorter.share * choices.share AS share,
    shorter.consequent_share * CASE WHEN rules.split < {{ place }} THEN choices.share ELSE 1 END AS consequent_share
{% else %}
    {{ sql.list('choices.other') }} AS chosen,
    choices.above,
    {{ is_replaced }} AS replaced,
    choices.share,
    {{ sql.double(1) }} AS consequent_share
{% endif %}
FROM (SELECT pattern, split, {{ sql.element('items', place) }} AS item FROM {{ rules }} WHERE size >= {{ place }}) AS rules
JOIN {{ choices }} AS choices ON choices.item = rules.item
{% if shorter %}
JOIN {{ shorter }} AS shorter ON shorter.pattern = rules.pattern
WHERE shorter.replaced + {{ is_replaced }} <= {{ most_replaced }}
    AND NOT {{ sql.contains('shorter.chosen', 'choices.other') }}
    AND NOT {{ sql.contains('shorter.above', 'choices.other') }}
    AND {{ sql.length(sql.filter('shorter.chosen', sql.contains('choices.above', 'member'))) }} = 0
UNION ALL
SELECT shorter.*
FROM {{ shorter }} AS shorter
JOIN {{ rules }} AS rules ON rules.pattern = shorter.pattern
WHERE rules.size < {{ place }}
{% endif %}
