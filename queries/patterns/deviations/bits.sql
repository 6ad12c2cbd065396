{# One row per node of `size` items and word in which some basket holds them all. #}
{% if shorter %}
SELECT nodes.node, shorter.word, shorter.value, shorter.bits & words.bits AS bits
FROM {{ sql.spread(shorter, '*') }} AS shorter
JOIN {{ nodes }} AS nodes ON nodes.parent = shorter.node
JOIN {{ words }} AS words ON words.item = nodes.item AND words.word = shorter.word
WHERE nodes.size = {{ size }} AND (shorter.bits & words.bits) <> 0
{% else %}
SELECT nodes.node, word, value, bits
FROM {{ words }} AS words
JOIN {{ nodes }} AS nodes ON nodes.item = words.item
WHERE nodes.size = 1
{% endif %}
