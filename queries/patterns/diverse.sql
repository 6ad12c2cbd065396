{# DIVERSE: going down the result, a pattern is kept unless it overlaps one that is kept already.

   Each pattern is a set: of its baskets, or of an expression's values over its items. Sets are bitmaps, in words of 63
   bits, and two overlap by the bits that they share: over those in either, or for values, over those in the smaller.

       rank  pattern  baskets      overlap with 1
       1     ab       1 2 3 4                          kept
       2     abc      1 2 3        3 / 4               skipped, at OVERLAP 0.5
       3     cd       3 5 6        1 / 6               kept

   Most results have their first patterns near the top, so bitmaps are built for one stretch of ranks at a time.
   `ranked` has the patterns, with their `result_rank` in each partition. #}

{# The patterns with these keys. #}
{% macro chosen(ranked, keys) %}
SELECT * FROM {{ ranked }} AS ranked WHERE {{ 'pattern IN (%s)' % keys | join(', ') if keys else 'FALSE' }}
{% endmacro %}

{% macro _has_room(kept, limit) -%}
part NOT IN (SELECT part FROM {{ kept }} AS kept GROUP BY part HAVING count(*) >= {{ limit }})
{%- endmacro %}

{# How many ranks the partitions that aren't full have, at most. #}
{% macro depth(ranked, kept, limit) %}
SELECT coalesce(max(result_rank), 0) FROM {{ ranked }} WHERE {{ _has_room(kept, limit) }}
{% endmacro %}

{# The patterns that are kept, and those of the next stretch. Where n counts the baskets, it may show that an overlap
   reaches `share`: two patterns share at least the baskets that they can't hold apart, and a set in a `coding` shares all
   of its own with a subset. #}
{% macro stretch(ranked, kept, limit, first, last, share, coding) %}
SELECT * FROM {{ kept }} AS kept
UNION ALL
SELECT ranked.*
FROM {{ ranked }} AS ranked
WHERE result_rank BETWEEN {{ first }} AND {{ last }} AND {{ _has_room(kept, limit) }}
{% if share %}
    AND pattern NOT IN (
        SELECT later.pattern
        FROM {{ ranked }} AS later
        JOIN {{ kept }} AS kept ON kept.part = later.part
        WHERE later.result_rank BETWEEN {{ first }} AND {{ last }} AND (
            {{ sql.double('kept.n + later.n - later.n_total') }} / nullif(later.n_total, 0) >= {{ share }}
    {% for small, large in [('kept', 'later'), ('later', 'kept')] if coding %}
        {% set part, whole = small ~ '.items_coded', large ~ '.items_coded' %}
            OR {{ sql.double(large ~ '.n') }} / nullif({{ small }}.n, 0) >= {{ share }}
                AND {{ '(%s & %s) = %s' % (whole, part, part) if coding.is_word else sql.contains_all(whole, part) }}
    {% endfor %}
        )
    )
{% endif %}
{% endmacro %}

{# One row per pattern and value that the expression has over its items. #}
{% macro item_values(patterns, members, side, items, expression) %}
SELECT pattern, {{ expression }} AS member_value
FROM (
    SELECT pattern, member{{ ', %s AS item_side' % side if side }}
    FROM {{ sql.members(patterns, '*' if side else 'pattern', members) }} AS members
) AS members
JOIN {{ items }} AS items ON items.item = members.member
{% endmacro %}

{# One row per pattern and word, with a bit for each value in the `column` of its `members`. NULL is no value. #}
{% macro words(members, column) %}
SELECT pattern, {{ sql.quotient('position', 63) }} AS word, bit_or({{ sql.bit('position % 63') }}) AS bits
FROM {{ members }} AS members
JOIN (
    SELECT known, row_number() OVER ({{ sql.any_order }}) - 1 AS position
    FROM (SELECT DISTINCT {{ column }} AS known FROM {{ members }} AS members) AS seen
) AS positions ON positions.known = members.{{ column }}
GROUP BY 1, 2
{% endmacro %}

{# One row per pattern of the stretch, with the size of its set. #}
{% macro sized(stretch, words) %}
SELECT stretch.pattern, part, result_rank, coalesce(sizes.size, 0) AS size
FROM {{ stretch }} AS stretch
LEFT JOIN (SELECT pattern, sum({{ sql.popcount('bits') }}) AS size FROM {{ words }} GROUP BY pattern) AS sizes
    ON sizes.pattern = stretch.pattern
{% endmacro %}

{# One row per pattern of `later` and one of `earlier` before it that it overlaps: pattern, other. #}
{% macro overlaps(later, earlier, words, share, of_smaller) %}
SELECT a.pattern, b.pattern AS other
FROM (SELECT later.*, word, bits FROM {{ later }} AS later JOIN {{ words }} AS words ON words.pattern = later.pattern) AS a
JOIN (
    SELECT earlier.*, word, bits FROM {{ earlier }} AS earlier JOIN {{ words }} AS words ON words.pattern = earlier.pattern
) AS b ON b.part = a.part AND b.word = a.word
WHERE b.result_rank < a.result_rank AND (a.bits & b.bits) <> 0
GROUP BY a.pattern, b.pattern, a.size, b.size
{% set both = 'sum(%s)' % sql.popcount('a.bits & b.bits') %}
HAVING {{ sql.double(both) }} / {{ sql.double('least(a.size, b.size)' if of_smaller else 'a.size + b.size - ' ~ both) }} >= {{ share }}
{% endmacro %}

{# The `candidates` that are still in the running: not among those `decided`, and with no overlap. #}
{% macro undecided(candidates, decided, overlaps, kept, limit) %}
SELECT *
FROM {{ candidates }} AS candidates
WHERE {{ _has_room(kept, limit) }}
    AND NOT EXISTS (SELECT 1 FROM {{ decided }} AS decided WHERE decided.pattern = candidates.pattern)
    AND NOT EXISTS (SELECT 1 FROM {{ overlaps }} AS near WHERE near.pattern = candidates.pattern)
{% endmacro %}

{# The first few candidates of each partition. #}
{% macro front(candidates, count) %}
SELECT pattern, part, result_rank, size
FROM (SELECT *, row_number() OVER (PARTITION BY part ORDER BY result_rank ASC) AS place FROM {{ candidates }}) AS placed
WHERE place <= {{ count }}
{% endmacro %}

{# One row for each of those, in order: its part, its key, and the keys of the earlier ones that it overlaps. #}
{% macro rivals(front, overlaps) %}
SELECT front.part, front.pattern, near.others
FROM {{ front }} AS front
LEFT JOIN (SELECT pattern, {{ sql.collect('other') }} AS others FROM {{ overlaps }} AS near GROUP BY pattern) AS near
    ON near.pattern = front.pattern
ORDER BY front.result_rank ASC
{% endmacro %}
