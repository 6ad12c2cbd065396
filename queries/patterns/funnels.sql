{# What happens along a sequence: how many reach each element, how long each takes, and how often a rule comes true.

       a@1 b@4 a@6 a@9      a -> b has the funnel [2, 1] and the median_gaps [3].
       a@2                  a => b has 4 occasions, of which 1 is followed. Of all 5 times, 1 is followed by b.
                            So its follow_rate is 1/4, and its follow_lift is (1/4) / (1/5).

   search/matches.sql has the prefixes, their ends and their occasions. #}
{% from 'patterns/significance.sql' import significant %}

{# One row per prefix whose count is at hand, as that of an item or of one of the `counted` patterns. #}
{% macro known_counts(prefixes, items, counted) %}
SELECT DISTINCT prefixes.prefix AS pattern, CAST(known.n AS BIGINT) AS n
FROM {{ prefixes }} AS prefixes
JOIN (
    SELECT {{ sql.list('item') }} AS steps, n FROM {{ items }}
{% if counted %}
    UNION ALL
    SELECT elements_coded, n FROM {{ counted }}
{% endif %}
) AS known ON known.steps = prefixes.steps
{% endmacro %}

{# One row per prefix that is yet to be counted. #}
{% macro uncounted(prefixes, known) %}
SELECT DISTINCT prefix AS pattern, steps
FROM {{ prefixes }} AS prefixes
WHERE NOT EXISTS (SELECT 1 FROM {{ known }} AS known WHERE known.pattern = prefixes.prefix)
{% endmacro %}

{# One row per pattern, with its funnel. #}
{% macro funnels(prefixes, counts) %}
SELECT prefixes.pattern, {{ sql.collect_in_order('counts.n', 'prefixes.nth') }} AS funnel
FROM {{ prefixes }} AS prefixes
JOIN {{ counts }} AS counts ON counts.pattern = prefixes.prefix
GROUP BY prefixes.pattern
{% endmacro %}

{# One row per pattern of this length that occurs, with the medians over its first match in each sequence. That match
   has the least of each tick. #}
{% macro medians(ends, prefixes, length, type) %}
{% macro median(first, last) %}
    {%- set ticks = 'percentile_cont(0.5) WITHIN GROUP (ORDER BY %s ASC)' % sql.double('t%d - t%d' % (last, first)) -%}
    {%- set per_microsecond = 1000 if type.sql == 'TIMESTAMP_NS' else 1 -%}
    {{ significant(ticks, 15) if type.family.name in ('DECIMAL', 'FLOAT') else ticks if type.family.is_number else sql.duration('CAST(floor(%s / %d + 0.5) AS BIGINT)' % (ticks, per_microsecond)) }}
{%- endmacro %}
{% set gaps %}
    {%- for nth in range(1, length) %}{{ median(nth, nth + 1) }}{{ ', ' if not loop.last }}{% else %}{{ median(1, 1) }}{% endfor -%}
{% endset %}
{% set whole = 'SELECT pattern, prefix FROM %s WHERE nth = %d AND length = nth' % (prefixes, length) %}
SELECT whole.pattern, {{ sql.slice('gaps', 1, length - 1) }} AS median_gaps, median_span
FROM (
    SELECT prefix, {{ sql.list(gaps) }} AS gaps, {{ median(1, length) }} AS median_span
    FROM (
        SELECT prefix{% for nth in range(1, length + 1) %}, min(t{{ nth }}) AS t{{ nth }}{% endfor %}

        FROM {{ ends }} AS ends
        WHERE prefix IN (SELECT prefix FROM ({{ whole }}) AS whole)
        GROUP BY prefix{{ ', basket' if length > 1 }}
    ) AS first_matches
    GROUP BY prefix
) AS medians
JOIN ({{ whole }}) AS whole ON whole.prefix = medians.prefix
{% endmacro %}

{# One row per rule of this length: how many occasions its antecedent has, and how many of them are followed.

   An end of the whole rule follows all the occasions up to its own but those that have `expired`, which are always the
   first ones. Those up to the occasion of the end before it are counted already. #}
{% macro follows(occasions, ends, prefixes, length, clock) %}
SELECT rules.pattern, coalesce(antecedents.occasions, 0) AS occasions, CAST(coalesce(wholes.followed, 0) AS BIGINT) AS followed
FROM {{ prefixes }} AS rules
LEFT JOIN (
    SELECT prefix, count(*) AS occasions FROM {{ occasions }} AS occasions GROUP BY prefix
) AS antecedents ON antecedents.prefix = rules.parent
LEFT JOIN (
{% if clock.is_consecutive %}
    SELECT prefix, count(*) AS followed
    FROM {{ ends }}
{% elif not clock.is_bounded %}
    SELECT prefix, sum(last_followed) AS followed
    FROM (SELECT prefix, max(occasion) AS last_followed FROM {{ ends }} GROUP BY prefix, basket) AS by_sequence
{% else %}
    SELECT prefix, sum(occasion - greatest(expired, counted)) AS followed
    FROM (
        SELECT swept.*, lag(occasion) OVER (PARTITION BY prefix, basket ORDER BY slot ASC) AS counted
        FROM (
            SELECT marks.*, count(expiry) OVER (PARTITION BY parent, basket ORDER BY slot ASC) AS expired
            FROM (
                SELECT parent, basket, slot, prefix, occasion, CAST(NULL AS INTEGER) AS expiry FROM {{ ends }}
                UNION ALL
                SELECT prefix, basket, latest + 1, NULL, NULL, 1 FROM {{ occasions }} AS occasions
            ) AS marks
        ) AS swept
        WHERE expiry IS NULL
    ) AS in_turn
{% endif %}
    GROUP BY prefix
) AS wholes ON wholes.prefix = rules.prefix
WHERE rules.nth = {{ length }} AND rules.length = rules.nth
{% endmacro %}

{# One row per rule, with the same counts for its baseline: any time of its partition, and then its consequent. #}
{% macro baselines(rules, prefixes, events, slots, clock) %}
{% set consequents = '(SELECT * FROM %s WHERE element IN (SELECT element FROM %s WHERE nth = length))' % (events, prefixes) %}
SELECT rules.pattern, times.occasions, CAST(elements.followed AS BIGINT) AS followed
FROM {{ rules }} AS rules
JOIN {{ prefixes }} AS prefixes ON prefixes.pattern = rules.pattern AND prefixes.nth = prefixes.length
JOIN (SELECT part, count(*) AS occasions FROM {{ slots }} GROUP BY part) AS times ON times.part = rules.part
JOIN (
{% if clock.is_consecutive %}
    SELECT events.element, count(*) AS followed
    FROM {{ consequents }} AS events
    JOIN {{ slots }} AS slots ON slots.basket = events.basket AND slots.earliest = events.slot
    {% if clock.max_span %}
    WHERE events.slot <= slots.deadline
    {% endif %}
{% else %}
    SELECT element, sum(greatest(due - greatest(expired, counted), 0)) AS followed
    FROM (
        SELECT element, due, expired, lag(due) OVER (PARTITION BY element, basket ORDER BY slot ASC) AS counted
        FROM {{ consequents }} AS events
    ) AS in_turn
{% endif %}
    GROUP BY element
) AS elements ON elements.element = prefixes.element
{% endmacro %}

{# One row per pattern, with the columns of the `medians` and of the `follows`, where there are any. #}
{% macro measures(patterns, medians, follows, baselines) %}
SELECT
{% if medians %}
    medians.median_gaps,
    medians.median_span,
{% endif %}
{% if follows %}
    {% set rate = '%s / nullif(own.occasions, 0)' % sql.double('own.followed') %}
    own.occasions,
    own.followed,
    {{ rate }} AS follow_rate,
    {{ rate }} * baselines.occasions / nullif(baselines.followed, 0) AS follow_lift,
{% endif %}
    patterns.pattern
FROM {{ patterns }} AS patterns
{% if medians %}
LEFT JOIN {{ medians }} AS medians ON medians.pattern = patterns.pattern
{% endif %}
{% if follows %}
LEFT JOIN {{ follows }} AS own ON own.pattern = patterns.pattern
LEFT JOIN {{ baselines }} AS baselines ON baselines.pattern = patterns.pattern
{% endif %}
{% endmacro %}
