{# The bits that a pattern's items share, taking in a few more of its items. A word is dropped once it is empty. #}
WITH wanted AS (
    SELECT
{% for turn in turns %}
        max(CASE WHEN turn = {{ turn }} THEN item END) AS item_{{ turn }},
{% endfor %}
        max(CASE WHEN turn = 1 THEN item END) AS item_1,
        pattern
    FROM {{ members }}
    GROUP BY pattern
),
shared_0 AS (
    SELECT wanted.*, so_far.word, so_far.bits
    FROM {{ sql.spread(shared or words, '*') }} AS so_far
    JOIN wanted ON {{ 'wanted.pattern = so_far.pattern' if shared else 'wanted.item_1 = so_far.item' }}
)
{% for turn in turns %}
, shared_{{ loop.index }} AS (
    SELECT
        pattern,
    {% for later in turns if later > turn %}
        item_{{ later }},
    {% endfor %}
        so_far.word,
        so_far.bits & coalesce(words.bits, so_far.bits) AS bits
    FROM shared_{{ loop.index0 }} AS so_far
    LEFT JOIN {{ words }} AS words ON words.item = item_{{ turn }} AND words.word = so_far.word
    WHERE item_{{ turn }} IS NULL OR (so_far.bits & words.bits) <> 0
)
{% endfor %}
SELECT pattern, word, bits FROM shared_{{ turns | length }}
