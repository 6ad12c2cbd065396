{# Looks ahead of a search, and says why it has too many patterns.

   If one in 100 of a level's patterns have 3,000 frequent extensions, the next level has about 300,000. #}
{% from 'codings/steps.sql' import JOINS %}

{# About one in so many of a level's patterns. #}
{% macro sample(patterns, one_in, seed) %}
SELECT * FROM {{ patterns }} WHERE {{ sql.hash('CAST(pattern AS BIGINT) * 8 + %d' % seed) }} % {{ one_in }} = 0
{% endmacro %}

{# One row per item of the partition that has the most patterns: part, item, and how often its patterns have the item. #}
{% macro crowded_items(patterns) %}
SELECT part, member % {{ JOINS }} AS item, count(*) AS uses
FROM {{ sql.members(patterns, 'part', 'steps') }} AS members
WHERE part = (SELECT part FROM {{ patterns }} GROUP BY part ORDER BY count(*) DESC, part ASC LIMIT 1)
GROUP BY part, member % {{ JOINS }}
{% endmacro %}

{# The label of the item that is used most, then its partition's keys. #}
{% macro commonest_item(crowded, items, parts, key_count) %}
SELECT items.item_label{% for key in range(key_count) %}, parts.p{{ key }}{% endfor %}

FROM {{ crowded }} AS crowded
JOIN {{ items }} AS items ON items.item = crowded.item
JOIN {{ parts }} AS parts ON parts.part = crowded.part
ORDER BY uses DESC, crowded.item ASC
LIMIT 1
{% endmacro %}

{# The keys of the three sequences with the most events of those items, and how many events they have. #}
{% macro longest_sequences(crowded, occurrences, baskets) %}
SELECT baskets.basket_key, longest.events
FROM (
    SELECT basket, count(*) AS events, count(crowded.item) AS crowded_events
    FROM {{ occurrences }} AS occurrences
    LEFT JOIN {{ crowded }} AS crowded ON crowded.item = occurrences.item
    GROUP BY basket
    HAVING count(crowded.item) > 0
    ORDER BY count(crowded.item) DESC, basket ASC
    LIMIT 3
) AS longest
JOIN {{ baskets }} AS baskets ON baskets.basket = longest.basket
ORDER BY crowded_events DESC, longest.basket ASC
{% endmacro %}
