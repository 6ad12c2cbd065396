{# Every time at which a match of a given sequence ends, with the times of that match's elements.

   Sequences are matched an element at a time, and those that start alike share a prefix. Of the matches that end at
   one time, only the one whose earlier elements are latest is kept: it is the shortest, so it fits any span that
   another does. The later such a match ends, the later all its elements are.

       a@1 a@3 b@4 a@6 b@9 b@20 under MAX GAP 5      <a> ends at 1, 3 and 6. <a b> ends at 4 and 9, as (3, 4) and (6, 9).

   An end of <a> is an occasion for the rule a => b. All three are followed, the first two by one b. #}
{% from 'codings/steps.sql' import JOINS, starts %}
{% import 'items/times.sql' as times %}

{# One row per pattern and element of it, the `nth` of `length`: the numbers of that `element`, of the `prefix` that
   it ends and of the `parent` prefix before it, and the steps of the first two. #}
{% macro prefixes(patterns) %}
SELECT numbered.*, lag(prefix) OVER (PARTITION BY pattern ORDER BY nth ASC) AS parent
FROM (
    SELECT
        sliced.*,
        CAST(dense_rank() OVER (ORDER BY steps ASC) AS INTEGER) AS prefix,
        CAST(dense_rank() OVER (ORDER BY element_steps ASC) AS INTEGER) AS element
    FROM (
        SELECT
            pattern,
            nth,
            length,
            {{ sql.slice('whole', 1, 'last_place') }} AS steps,
            {{ sql.slice('whole', 'first_place', 'last_place') }} AS element_steps
        FROM (
            SELECT
                pattern,
                whole,
                place AS nth,
                count(*) OVER (PARTITION BY pattern) AS length,
                member AS first_place,
                coalesce(lead(member) OVER (PARTITION BY pattern ORDER BY place ASC) - 1, {{ sql.length('whole') }})
                    AS last_place
            FROM {{ sql.members(patterns, 'pattern, steps AS whole', starts('steps')) }} AS starts
        ) AS bounded
    ) AS sliced
) AS numbered
{% endmacro %}

{# The most elements in a pattern. #}
{% macro longest(prefixes) %}
SELECT coalesce(max(nth), 1) FROM {{ prefixes }}
{% endmacro %}

{# One row per sequence and time in it, even one without items. `slot` numbers a sequence's times. The next element may
   be from slot `earliest` to `latest`, and a match that starts here must end by `deadline`. Given the type of the
   column `moment`, `tick` measures it. A match of two elements that ends here may start after slot `expired`, up to
   slot `due`. #}
{% macro slots(rows, clock, moment, type) %}
{% macro over(first, last) %}OVER (PARTITION BY basket ORDER BY tick ASC RANGE BETWEEN {{ first }} AND {{ last }}){% endmacro %}
{% macro last_slot_within(ticks) -%}
    {{ 'max(time)' if clock.is_consecutive else 'count(*)' }} {{ over('UNBOUNDED PRECEDING', ticks ~ ' FOLLOWING') }}
{%- endmacro %}
{% macro slots_since(ticks) %}count(*) {{ over(ticks ~ ' PRECEDING', 'CURRENT ROW') }}{% endmacro %}
{% set by_time = 'tick' if type and type.family.name != 'FLOAT' else sql.by_code_point('time', clock.time_type) %}
{% set slot = 'row_number() OVER (PARTITION BY basket ORDER BY %s ASC)' % by_time %}
SELECT
{% if clock.max_span %}
    {{ last_slot_within(clock.max_span) }} AS deadline,
{% endif %}
{% if clock.is_consecutive %}
    time AS slot,
    time + 1 AS earliest,
    time + 1 AS latest,
{% else %}
    {{ slot }} AS slot,
    {{ last_slot_within(clock.min_gap) if clock.min_gap else slot }} + 1 AS earliest,
    {{ last_slot_within(clock.max_gap) if clock.max_gap else 'count(*) OVER (PARTITION BY basket ORDER BY %s ASC %s)'
        % (by_time, 'ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING') }} AS latest,
    {{ slot }} - {{ slots_since(clock.min_gap) if clock.min_gap else 1 }} AS due,
    {% set bounds = [clock.max_gap, clock.max_span] | select | list %}
    greatest(0{% for bound in bounds %}, {{ slot }} - {{ slots_since(bound) }}{% else %}, 0{% endfor %}) AS expired,
{% endif %}
    timeline.*
FROM (
    SELECT DISTINCT part, basket, time, {{ times.ticks(moment, type) if type else 0 }} AS tick
    FROM {{ rows }} AS timed
) AS timeline
{% endmacro %}

{# One row per element and slot that holds all its items. #}
{% macro events(prefixes, occurrences, slots, clock) %}
WITH members AS (
    SELECT element, size, member % {{ JOINS }} AS item
    FROM {{ sql.members('(SELECT DISTINCT element, element_steps FROM %s)' % prefixes,
        'element, %s AS size' % sql.length('element_steps'), 'element_steps') }} AS members
)
SELECT
    held.element,
    slots.basket,
{% if clock.max_span %}
    deadline,
{% endif %}
{% if not clock.is_consecutive %}
    due,
    expired,
{% endif %}
    slot,
    tick,
    earliest,
    latest
FROM (
    SELECT element, basket, time
    FROM {{ occurrences }} AS occurrences
    JOIN members ON members.item = occurrences.item AND size = 1
    UNION ALL
    SELECT element, basket, time
    FROM {{ occurrences }} AS occurrences
    JOIN members ON members.item = occurrences.item AND size > 1
    GROUP BY element, size, basket, time
    HAVING count(*) = size
) AS held
JOIN {{ slots }} AS slots ON slots.basket = held.basket AND slots.time = held.time
{% endmacro %}

{# The ends of the prefixes of one element. An end has its prefix, its slot's columns, and the ticks t1, t2, ... #}
{% macro first_ends(prefixes, events) %}
SELECT firsts.prefix, events.*, events.tick AS t1
FROM {{ events }} AS events
JOIN (SELECT DISTINCT prefix, element FROM {{ prefixes }} WHERE nth = 1) AS firsts ON firsts.element = events.element
{% endmacro %}

{# One row per end of a prefix that goes on, the `occasion`-th in its sequence. A later end is the better one to go on
   from, so each end's slots stop, at `handover`, where the next one's begin. #}
{% macro occasions(ends, prefixes, length, clock) %}
{% set latest = 'least(latest, deadline)' if clock.max_span else 'latest' %}
{% set window = '(PARTITION BY prefix, basket ORDER BY slot ASC)' %}
SELECT
    prefix,
    basket,
{% for nth in range(1, length + 1) %}
    t{{ nth }},
{% endfor %}
{% if clock.max_span %}
    deadline,
{% endif %}
{% if clock.is_consecutive %}
    {{ latest }} AS handover,
{% else %}
    row_number() OVER {{ window }} AS occasion,
    least({{ latest }}, lead(earliest) OVER {{ window }} - 1) AS handover,
    {{ latest }} AS latest,
{% endif %}
    earliest
FROM {{ ends }} AS ends
WHERE prefix IN (SELECT parent FROM {{ prefixes }})
{% endmacro %}

{# The ends of the prefixes of `length` elements, each with the `occasion` of its `parent` that it goes on from. #}
{% macro ends(occasions, prefixes, events, length, clock) %}
SELECT
    longer.prefix,
    longer.parent,
    events.basket,
    events.slot,
    events.earliest,
    events.latest,
{% if clock.max_span %}
    reached.deadline,
{% endif %}
{% if not clock.is_consecutive %}
    reached.occasion,
{% endif %}
{% for nth in range(1, length) %}
    reached.t{{ nth }},
{% endfor %}
    events.tick AS t{{ length }}
FROM (
    SELECT occasions.*, {{ 'earliest' if clock.is_consecutive else sql.series('earliest', 'handover') }} AS slot
    FROM {{ occasions }} AS occasions
    WHERE earliest <= handover
) AS reached
JOIN (
    SELECT * FROM {{ events }} WHERE element IN (SELECT element FROM {{ prefixes }} WHERE nth = {{ length }})
) AS events ON events.basket = reached.basket AND events.slot = reached.slot
{# A key that is computed from both tables keeps any optimizer to the order written. #}
JOIN (SELECT DISTINCT prefix, parent, element FROM {{ prefixes }} WHERE nth = {{ length }}) AS longer
    ON CAST(longer.parent AS BIGINT) * {{ JOINS }} + longer.element
        = CAST(reached.prefix AS BIGINT) * {{ JOINS }} + events.element
{% endmacro %}
