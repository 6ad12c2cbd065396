{# The bits that a pattern's items share, taking in a few more of its items. #}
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
shared AS (
    SELECT
        wanted.pattern,
        so_far.word,
        so_far.bits
{% for turn in turns %}
            & CASE WHEN item_{{ turn }} IS NULL THEN so_far.bits ELSE coalesce(words_{{ turn }}.bits, 0) END
{% endfor %}
            AS bits
    FROM {{ sql.spread(shared or words, '*') }} AS so_far
    JOIN wanted ON {{ 'wanted.pattern = so_far.pattern' if shared else 'wanted.item_1 = so_far.item' }}
{% for turn in turns %}
    LEFT JOIN {{ words }} AS words_{{ turn }} ON words_{{ turn }}.item = item_{{ turn }} AND words_{{ turn }}.word = so_far.word
{% endfor %}
)
SELECT * FROM shared WHERE bits <> 0
