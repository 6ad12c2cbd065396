{# The bits that a pattern's items share, taking in a few more of its items. A word is dropped once it is empty. #}
WITH wanted AS (
    SELECT
{% for turn in turns %}
        coalesce(max(CASE WHEN turn = {{ turn }} THEN code END), 0) * {{ stride }} AS start_{{ turn }},
{% endfor %}
        max(CASE WHEN turn = 1 THEN code END) AS code,
        pattern
    FROM {{ members }}
    GROUP BY pattern
),
shared_0 AS (
    SELECT wanted.*, so_far.word, so_far.bits
    FROM {{ sql.spread(shared or words, '*') }} AS so_far
    JOIN wanted ON {{ 'wanted.pattern = so_far.pattern' if shared else 'wanted.code = so_far.code' }}
)
{% for turn in turns %}
, shared_{{ loop.index }} AS (
    SELECT
        pattern,
    {% for later in turns if later > turn %}
        start_{{ later }},
    {% endfor %}
        word,
        so_far.bits & words.bits AS bits
    FROM (
        {# A filter here would become part of the join before it, which could then index no array. #}
        SELECT *, CASE WHEN bits <> 0 THEN start_{{ turn }} + word END AS address FROM shared_{{ loop.index0 }}
    ) AS so_far
    JOIN {{ sql.lookup(later_words, 'address', 'bits') }} AS words ON words.address = so_far.address
)
{% endfor %}
SELECT pattern, word, bits FROM shared_{{ turns | length }} WHERE bits <> 0
