{# Finds the sequences that no closed one starts with, after BIDE's BackScan (Wang and Han). It takes any timing
   but a max gap.

   In p q r s and p t q r, a q lies between the p and the first match of <p r> both times. So whatever follows <p r>
   follows <p q r> just as often, and <p r> needn't be extended. An end's `gap` is the first slot after the element
   before its last. #}
{% import 'codings/steps.sql' as coding %}

{# The patterns that a closed one may start with. `is_complete` is false if its last element lacks an item, so that
   it may only be joined. `checksum` is the same for patterns that the same sequences hold. #}
{% macro prefixes(patterns, ends, events, fills_elements) %}
{% set clock = events.clock %}
{# Of a sequence's ends with one deadline, the first leaves the most room for another element. #}
{% set alike = 'pattern, sequence' ~ (', deadline' if clock.max_span else '') %}
WITH firsts AS (
    SELECT {{ alike }}, min(slot) AS slot, min(greatest(gap, first_slot)) AS gap
    FROM {{ ends }} AS ends
    JOIN {{ events.extents }} AS extents USING (sequence)
    GROUP BY {{ alike }}
),
totals AS (
    SELECT pattern, count(*) AS firsts, min(slot - gap) AS narrowest, sum(DISTINCT {{ sql.hash('sequence') }} % 1000003) AS checksum
    FROM firsts
    GROUP BY pattern
),
{# The patterns with some item in all their gaps. #}
skipping AS (
    SELECT DISTINCT pattern
    FROM (
        SELECT firsts.*, totals.firsts, {{ sql.series('gap', 'slot - 1') }} AS passed
        FROM firsts
        JOIN totals USING (pattern)
        WHERE narrowest > 0
    ) AS gaps
    JOIN {{ events.table }} AS events ON events.slot = gaps.passed
    WHERE gaps.slot - events.earliest >= 0{{ ' AND events.deadline - gaps.deadline >= 0' if clock.max_span }}
    GROUP BY pattern, firsts, events.item
    HAVING count(DISTINCT gaps.slot) = firsts
){% if fills_elements %},
{# One row per pattern and item that is at all its first ends. Its last element's own items are among them. #}
coinciding AS (
    SELECT ends.pattern, events.item, count(*) = min(counted.ends) AS is_at_all_ends
    FROM {{ ends }} AS ends
    JOIN {{ events.table }} AS events ON events.slot = ends.slot
    JOIN (SELECT pattern, count(*) AS ends FROM {{ ends }} GROUP BY pattern) AS counted ON counted.pattern = ends.pattern
    JOIN totals ON totals.pattern = ends.pattern
    LEFT JOIN firsts ON firsts.pattern = ends.pattern AND firsts.slot = ends.slot
    {% if clock.width %}
    WHERE ends.earliest - events.earliest >= 0{{ ' AND events.finish <= ends.cutoff' if clock.max_span }}
    {% endif %}
    GROUP BY ends.pattern, events.item
    HAVING count(firsts.slot) = min(totals.firsts)
),
elements AS (
    SELECT
        pattern,
        count(*) = min(element_size) AS is_complete,
        {# Items join in ascending order, so a lesser one can't be added later. #}
        count(CASE WHEN is_at_all_ends AND coinciding.item <= patterns.item THEN 1 END) > min(element_size) AS is_skipping
    FROM coinciding
    JOIN (
        SELECT pattern, item, size + 1 - {{ sql.element(coding.starts('steps'), 'length') }} AS element_size
        FROM {{ patterns }}
    ) AS patterns USING (pattern)
    GROUP BY pattern
)
{% endif %}

SELECT patterns.*, totals.checksum, {{ 'elements.is_complete' if fills_elements else 'TRUE' }} AS is_complete
FROM {{ patterns }} AS patterns
JOIN totals ON totals.pattern = patterns.pattern
{% if fills_elements %}
JOIN elements ON elements.pattern = patterns.pattern AND NOT elements.is_skipping
{% endif %}
WHERE NOT EXISTS (SELECT 1 FROM skipping WHERE skipping.pattern = patterns.pattern)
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
