{# Frequent paths: sequences under CONSECUTIVE, where `time` is a position. They are n-grams, so no candidate is made
   and no sequence searched. Each match looks at the next position, and what it finds there is counted.

       a b c      the matches of a go on with b, b and c, and those of <a b> with c and d.
       a b d      With n >= 2 that gives <a b>, and nothing longer.
       a c

   A level has the columns that sequences/growth.sql gives its singles. A search that runs backwards turns time round. #}
{% import 'search/states.sql' as states %}
{% from 'codings/steps.sql' import JOINS, starts as starts_of %}

{# One row per time that has several items, with how many. A word with a bit for each time clears most sequences. #}
{% macro ties(occurrences) %}
SELECT basket, time, count(*) AS items
FROM {{ occurrences }} AS occurrences
WHERE basket IN (
    SELECT basket
    FROM {{ occurrences }} AS occurrences
    GROUP BY basket
    HAVING count(*) > {{ sql.popcount('bit_or(%s)' % sql.bit('time % 63')) }}
)
GROUP BY basket, time
HAVING count(*) > 1
{% endmacro %}

{# How many pairs of items share a time, and the most items at one that has several. #}
{% macro tie_sizes(ties) %}
SELECT coalesce(sum({{ sql.double('items') }} * (items - 1) / 2), 0), coalesce(max(items), 0) FROM {{ ties }}
{% endmacro %}

{# One row per occurrence or, given `ties`, per one that shares its time. Under MAX SPAN it has its `tick`. #}
{% macro events(occurrences, clock, backwards, ties=none) %}
SELECT
{% if clock.timeline %}
    {{ '-' if backwards }}timeline.tick AS tick,
{% endif %}
    occurrences.basket,
    {{ '-' if backwards }}occurrences.time AS time,
    occurrences.item
FROM {{ occurrences }} AS occurrences
{% if ties %}
JOIN {{ ties }} AS ties ON ties.basket = occurrences.basket AND ties.time = occurrences.time
{% endif %}
{% if clock.timeline %}
JOIN {{ clock.timeline }} AS timeline ON timeline.basket = occurrences.basket AND timeline.time = occurrences.time
{% endif %}
{% endmacro %}

{# The events as what extends the empty pattern. Under MAX SPAN a match keeps the tick that it `started` at. #}
{% macro starts(events, clock) %}
SELECT 0 AS parent, item, 0 AS joins, basket, time{{ ', tick AS started' if clock.timeline }}
FROM {{ events }} AS events
{% endmacro %}

{# One row per match of a `parent` among the `patterns` and `item` that extends it: at the next position or, if it
   `joins` the last element, among the `tied` events. `shorter` is this for the level before. #}
{% macro extensions(shorter, patterns, thresholds, events, tied, clock, anchor) %}
{% for followers in [events, tied] if followers %}
{{ 'UNION ALL' if not loop.first }}
SELECT
    {% if clock.timeline %}
    matches.started,
    {% endif %}
    matches.pattern AS parent,
    events.item,
    {{ loop.index0 }} AS joins,
    events.basket,
    events.time
FROM (
    SELECT patterns.pattern, shorter.*
    FROM {{ shorter }} AS shorter
    JOIN {{ patterns }} AS patterns
        ON patterns.parent = shorter.parent AND patterns.item = shorter.item AND patterns.joins = shorter.joins
    JOIN {{ thresholds }} AS thresholds ON thresholds.part = patterns.part
    WHERE patterns.n >= thresholds.min_n{{ ' AND patterns.is_anchored' if anchor and loop.first }}
) AS matches
JOIN {{ followers }} AS events ON events.basket = matches.basket AND events.time = matches.time{{ ' + 1' if loop.first }}
    {% if not loop.first %}
WHERE events.item > matches.item
    {% elif clock.timeline %}
WHERE events.tick - matches.started <= {{ clock.max_span }}
    {% endif %}
{% endfor %}
{% endmacro %}

{# One row per frequent pattern of a level: its parent `a` and one more item `b`, with what the tests ask about it. #}
{% macro frequent(extensions, parents, items, thresholds, size, pruning, conflicts, anchor) %}
SELECT
    counts.parent,
    counts.item,
    counts.joins,
    a.part,
    thresholds.n_total,
    counts.n,
    {{ size }} AS size,
    a.length + 1 - counts.joins AS length,
    {{ states.of_sequence(pruning, anchor) }}
    {{ sql.concat('a.steps', sql.list('counts.item + counts.joins * %d' % JOINS)) }} AS steps
FROM (
    SELECT parent, item, joins, count(DISTINCT basket) AS n
    FROM {{ extensions }} AS extensions
    GROUP BY parent, item, joins
) AS counts
JOIN {{ parents }} AS a ON a.pattern = counts.parent
JOIN {{ items }} AS b ON b.item = counts.item
JOIN {{ thresholds }} AS thresholds ON thresholds.part = a.part
WHERE counts.n >= thresholds.min_n
{% if conflicts %}
    {% set last_element = sql.slice('steps', sql.element(starts_of('steps'), 'length'), 'size') %}
    AND NOT EXISTS (
        SELECT 1
        FROM {{ sql.members(parents, 'pattern', last_element) }} AS members
        JOIN {{ conflicts }} AS conflicts ON conflicts.item = members.member % {{ JOINS }}
        WHERE members.pattern = counts.parent AND conflicts.other = counts.item AND counts.joins = 1
    )
{% endif %}
{% endmacro %}

{# The patterns of a level, each with its number. #}
{% macro numbered(patterns) %}
SELECT CAST(row_number() OVER ({{ sql.any_order }}) AS INTEGER) AS pattern, patterns.*
FROM {{ patterns }} AS patterns
{% endmacro %}
