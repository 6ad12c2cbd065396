{# Finds the sequences that no closed one starts with, after BIDE's BackScan (Wang and Han). It takes any timing
   but a max gap.

   In p q r s and p t q r, a q lies between the p and the r of the first match of <p r> both times. So whatever
   follows <p r> follows <p q r> just as often, and <p r> needn't be extended. Under a span, a sequence has a first
   match for each deadline. #}
{% import 'codings/steps.sql' as coding %}

{# One row per element of a first match: pattern, sequence, the element's `place`, `element_size`, slot and earliest,
   and where the `gap` before it begins. An earlier element is left out if no item could be added at it. #}
{% macro first_matches(patterns, ends, shorter, events, fills_elements) %}
{% set deadline = ', deadline' if events.clock.max_span else '' %}
{% set parents %}
JOIN {{ shorter }} AS shorter ON shorter.pattern = firsts.parent AND shorter.sequence = firsts.sequence
{{- ' AND shorter.deadline = firsts.deadline' if deadline }}
{%- endset %}
WITH firsts AS (
    SELECT firsts.*, parent, joins, length
    FROM (
        SELECT pattern, sequence{{ deadline }}, min(slot) AS slot, min(earliest) AS earliest
        FROM {{ ends }}
        GROUP BY pattern, sequence{{ deadline }}
    ) AS firsts
    JOIN {{ patterns }} AS patterns ON patterns.pattern = firsts.pattern
)
SELECT
    firsts.pattern,
    firsts.sequence,
{% if deadline %}
    firsts.deadline,
{% endif %}
{% if shorter %}
    CASE WHEN is_last THEN length ELSE place END AS place,
    CASE WHEN is_last THEN joins * element_size + 1 ELSE element_size END AS element_size,
    CASE WHEN is_last THEN firsts.slot ELSE shorter.slot END AS slot,
    CASE WHEN is_last THEN firsts.earliest ELSE shorter.earliest END AS earliest,
    CASE WHEN is_last AND joins = 0 THEN shorter.earliest ELSE gap END AS gap
FROM firsts
{{ parents }}
JOIN (SELECT TRUE AS is_last UNION ALL SELECT FALSE) AS roles
    ON CASE WHEN is_last THEN place = length - 1 + joins ELSE place < length{{ ' AND shorter.slot > gap' if not fills_elements }} END
{% else %}
    1 AS place,
    1 AS element_size,
    slot,
    earliest,
    {# Under a span each event has a gap of its own, and only the end of that is worth a look. #}
    {{ 'greatest(slot - 64, first_slot)' if deadline else 'first_slot' }} AS gap
FROM firsts
JOIN {{ events.extents }} AS extents ON extents.sequence = firsts.sequence
{% endif %}
{% endmacro %}

{# One row per pattern and `spot` at which the same item could be added to all its first matches. Spot 2 k is its
   k-th element, and spot 2 k - 1 the gap before that. #}
{% macro insertions(patterns, matches, events, fills_elements) %}
{% set span = events.clock.max_span %}
{% set alike = 'pattern, sequence' ~ (', deadline' if span else '') %}
WITH spots AS (
    SELECT {{ alike }}, 2 * place - 1 AS spot, gap AS low, slot - 1 AS high, slot AS next_slot, 0 AS own_items
    FROM {{ matches }}
    WHERE slot > gap
{% if fills_elements %}
    UNION ALL
    SELECT {{ alike }}, 2 * place, slot, slot, earliest, element_size FROM {{ matches }}
{% endif %}
),
{# The spots that every match has room at, each with its narrowest room as a width and a slot in one number. #}
narrowest AS (
    SELECT counted.*
    FROM (
        SELECT pattern, spot, count(*) AS matches, min(least(high - low, {{ 2 ** 20 }}) * {{ 2 ** 40 }} + low) AS room
        FROM spots
        GROUP BY pattern, spot
    ) AS counted
    JOIN (SELECT pattern, length FROM {{ patterns }}) AS patterns ON patterns.pattern = counted.pattern
    JOIN (SELECT pattern, place, count(*) AS matches FROM {{ matches }} GROUP BY pattern, place) AS lasts
        ON lasts.pattern = counted.pattern AND lasts.place = patterns.length AND lasts.matches = counted.matches
),
suspects AS (
    SELECT DISTINCT pattern, spot, matches, events.item
    FROM (
        SELECT
            narrowest.*,
            {{ sql.series('room %% %d' % 2 ** 40, 'room %% %d + %s' % (2 ** 40, sql.quotient('room', 2 ** 40))) }} AS passed
        FROM narrowest
    ) AS rooms
    JOIN {{ events.table }} AS events ON events.slot = rooms.passed
)
SELECT pattern, spot
FROM (
    SELECT pattern, spot, min(own_items) AS own_items
    FROM (
        {# A sequence has one first match or, under a span, many short ones. #}
        SELECT spots.*, suspects.matches, suspects.item, {{ sql.series('low', 'high') if span else 'sequence' }} AS sought
        FROM spots
        JOIN suspects USING (pattern, spot)
    ) AS tried
    JOIN {{ events.table }} AS events
        ON CAST(events.{{ 'slot' if span else 'sequence' }} AS BIGINT) * {{ events.stride }} + events.item
            = CAST(tried.sought AS BIGINT) * {{ events.stride }} + tried.item
    WHERE events.slot - low >= 0 AND high - events.slot >= 0 AND next_slot - events.earliest >= 0
{% if span %}
        AND events.deadline - tried.deadline >= 0{{ ' AND events.finish <= tried.deadline' if events.clock.width }}
{% endif %}
    GROUP BY pattern, spot, matches, tried.item
    HAVING count(DISTINCT high) = matches
) AS everywhere
GROUP BY pattern, spot
HAVING count(*) > min(own_items)
{% endmacro %}

{# The patterns whose last element could hold one more item, before its last, wherever it ends. Items join an
   element in ascending order, so no pattern that grows from one of these is closed. #}
{% macro skipping(patterns, ends, events) %}
SELECT pattern
FROM (
    SELECT ends.pattern, min(element_size) AS element_size
    FROM {{ ends }} AS ends
    JOIN (
        SELECT pattern, item, size + 1 - {{ sql.element(coding.starts('steps'), 'length') }} AS element_size
        FROM {{ patterns }}
    ) AS patterns ON patterns.pattern = ends.pattern
    JOIN (SELECT pattern, count(*) AS total FROM {{ ends }} GROUP BY pattern) AS counted ON counted.pattern = ends.pattern
    JOIN {{ events.table }} AS events ON events.slot = ends.slot
    WHERE patterns.item - events.item >= 0
{% if events.clock.width %}
        AND ends.earliest - events.earliest >= 0{{ ' AND events.finish <= ends.deadline' if events.clock.max_span }}
{% endif %}
    GROUP BY ends.pattern, events.item
    HAVING count(*) = min(total)
) AS everywhere
GROUP BY pattern
HAVING count(*) > min(element_size)
{% endmacro %}

{# The patterns that a closed one may start with. Unless `is_complete`, the last element lacks an item, and may only
   be joined. `checksum` is the same for patterns that the same sequences hold. #}
{% macro prefixes(patterns, ends, insertions, skipping) %}
SELECT patterns.*, sequences.checksum, inserted.spot IS NULL AS is_complete
FROM {{ patterns }} AS patterns
JOIN (
    SELECT pattern, sum(sequence) AS checksum FROM (SELECT DISTINCT pattern, sequence FROM {{ ends }}) AS held GROUP BY pattern
) AS sequences ON sequences.pattern = patterns.pattern
LEFT JOIN (SELECT pattern, min(spot) AS spot FROM {{ insertions }} AS insertions GROUP BY pattern) AS inserted
    ON inserted.pattern = patterns.pattern
WHERE (inserted.spot IS NULL OR inserted.spot = 2 * patterns.length)
{% if skipping %}
    AND NOT EXISTS (SELECT 1 FROM {{ skipping }} AS skipping WHERE skipping.pattern = patterns.pattern)
{% endif %}
{% endmacro %}

{# The prefixes that may be results: no frequent pattern extends them or, if asked, none with the same count. #}
{% macro unextended(prefixes, longer, same_count) %}
SELECT prefixes.*
FROM {{ prefixes }} AS prefixes
WHERE is_complete
{% if longer %}
    AND NOT EXISTS (
        SELECT 1 FROM {{ longer }} AS longer
        WHERE longer.parent = prefixes.pattern{{ ' AND longer.n = prefixes.n' if same_count }}
    )
{% endif %}
{% endmacro %}
