{# Grows sequences a run of equal items at a time. It takes one-item elements without timing.

   Every part of a frequent sequence is frequent, so a search can go very deep and stay narrow only along such runs.
   In p q q q, the first, second and third q after the p end <p q>, <p q q> and <p q q q>, so one step counts them
   all. The search starts afresh, and keeps to the prefixes of the level that was reached until it has passed them. #}

{# How many matches a level has, and the most items that join an earlier one's element. #}
{% macro extent(patterns) %}
SELECT sum(n) AS matches, max(size - length) AS most_joined FROM {{ patterns }}
{% endmacro %}

{# One row per prefix of a pattern: part, its last item, steps. #}
{% macro prefixes(patterns) %}
SELECT DISTINCT part, member AS item, {{ sql.slice('steps', 1, 'place') }} AS steps
FROM {{ sql.members(patterns, 'part, steps', 'steps') }} AS members
{% endmacro %}

{# The events of the items that longer patterns can hold. #}
{% macro events(events, prefixes) %}
SELECT items.part, events.sequence, events.slot, events.item
FROM {{ events }} AS events
JOIN (SELECT DISTINCT part, item FROM {{ prefixes }}) AS items ON items.item = events.item
{% endmacro %}

{# One row per pattern and event of another item after its first match. That event is the item's `repeats`-th, and
   ends the first match of a pattern of this `size`. #}
{% macro hits(events, patterns, earlier) %}
SELECT part, parent, item, sequence, slot, repeats, parent_size + repeats AS size
FROM (
{% if patterns %}
    SELECT
        events.*,
        patterns.pattern AS parent,
        patterns.size AS parent_size,
        row_number() OVER (PARTITION BY patterns.pattern, events.sequence, events.item ORDER BY events.slot ASC) AS repeats
    FROM {{ earlier }} AS ends
    JOIN {{ patterns }} AS patterns
        ON patterns.parent = ends.parent AND patterns.item = ends.item AND patterns.repeats = ends.repeats
    JOIN (SELECT sequence, item, max(slot) AS last_slot FROM {{ events }} GROUP BY sequence, item) AS followers
        ON followers.sequence = ends.sequence
    JOIN {{ events }} AS events ON events.sequence = followers.sequence
        AND events.item = CASE WHEN followers.item <> ends.item AND last_slot > ends.slot THEN followers.item END
    WHERE events.slot - ends.slot > 0
{% else %}
    SELECT events.*, 0 AS parent, 0 AS parent_size, row_number() OVER (PARTITION BY sequence, item ORDER BY slot ASC) AS repeats
    FROM {{ events }} AS events
{% endif %}
) AS ranked
{% endmacro %}

{# One row per frequent pattern that has one run more than its parent. #}
{% macro counts(hits, thresholds, max_size) %}
SELECT counted.*
FROM (
    SELECT part, parent, item, repeats, CAST(size AS INTEGER) AS size, count(*) AS n
    FROM {{ hits }}{{ ' WHERE size <= %d' % max_size if max_size }}
    GROUP BY part, parent, item, repeats, size
) AS counted
JOIN {{ thresholds }} AS thresholds ON thresholds.part = counted.part AND counted.n >= thresholds.min_n
{% endmacro %}

{# How many of them are longer than the level that was reached. #}
{% macro longer_count(counts, size) %}
SELECT count(*) FROM {{ counts }} WHERE size > {{ size }}
{% endmacro %}

{# Those that are of use, each with a number and its steps. #}
{% macro patterns(counts, parents, prefixes, size) %}
{% set run = sql.slice('runs.longest', 1, 'counts.repeats') %}
SELECT listed.*
FROM (
    SELECT
        counts.*,
        row_number() OVER ({{ sql.any_order }}) AS pattern,
        {{ sql.concat('parents.steps', run) if parents else run }} AS steps
    FROM {{ counts }} AS counts
    JOIN (SELECT parent, item, {{ sql.collect('item') }} AS longest FROM {{ counts }} GROUP BY parent, item) AS runs
        ON runs.parent = counts.parent AND runs.item = counts.item
{% if parents %}
    JOIN {{ parents }} AS parents ON parents.pattern = counts.parent
{% endif %}
) AS listed
LEFT JOIN {{ prefixes }} AS prefixes ON prefixes.steps = {{ sql.slice('listed.steps', 1, size) }}
WHERE prefixes.item IS NOT NULL
{% endmacro %}

{# One row per pattern that is longer than the level that was reached. #}
{% macro longer(patterns, size) %}
SELECT part, steps, size, size AS length, n FROM {{ patterns }} WHERE size > {{ size }}
{% endmacro %}
