{# Matches sequences with a row for each slot where a match ends, as SPADE's id-lists do. It takes any timing.

   In p@1 p@8 q@9 under MAX GAP 2, <p> ends at two slots, and only the second reaches q. So <p q> ends at q's. #}

{# The matches of the patterns of one item, which are numbered as their items are. #}
{% macro singles(clock, events) %}
SELECT
    item AS pattern,
    sequence,
    slot,
{% if clock.max_gap %}
    latest,
{% endif %}
{% if clock.max_span %}
    deadline,
{% endif %}
{% if clock.width and clock.is_bounded %}
    {{ 'deadline' if clock.max_span else sql.bit(62) }} AS cutoff,
{% endif %}
    earliest
FROM {{ events }}
{% if clock.width and clock.max_span %}
WHERE finish <= deadline
{% endif %}
{% endmacro %}

{# One row per pattern and slot where its last element can start, with the slots open to the next element.
   A later end can do all that an earlier one can, and has the later deadline. So each end's slots stop, at
   `handover`, where the next one's begin, and no slot is tried twice. #}
{% macro ends(clock, matches) %}
{% set limit = 'latest' if clock.max_gap else 'deadline' %}
{% set latest = 'least(latest, deadline)' if clock.max_gap and clock.max_span else limit %}
SELECT
    pattern,
    sequence,
    slot,
{% if clock.is_bounded %}
    {{ latest }} AS latest,
    least({{ latest }}, lead(earliest) OVER (PARTITION BY pattern, sequence ORDER BY slot ASC) - 1) AS handover,
{% endif %}
{% if clock.max_span %}
    deadline,
{% endif %}
{% if clock.width and clock.is_bounded %}
    cutoff,
{% endif %}
    earliest
FROM {{ matches }} AS matches
{% endmacro %}

{# One row per end of a one-item pattern, with the slots where a second element may start. #}
{% macro reaches(singles) %}
SELECT pattern AS item, earliest, handover AS latest FROM {{ singles }}
{% endmacro %}

{# How many candidates share a typical candidate's parent. #}
{% macro fan_out(candidates) %}
SELECT coalesce(sum({{ sql.double('siblings') }} * siblings) / sum(siblings), 0)
FROM (SELECT count(*) AS siblings FROM {{ candidates }} AS candidates GROUP BY parent, joins) AS families
{% endmacro %}

{# One row per candidate and slot where its last element can start. That element must end by `cutoff`.
   A join's key is computed from the two tables before it, which keeps any optimizer to the order written. #}
{% macro matches(clock, stride, ends, candidates, by_event, events, followers, has_ties) %}
{% set is_cut = clock.width and clock.is_bounded %}
{% macro key(number, item) %}CAST({{ number }} AS BIGINT) * {{ stride }} + {{ item }}{% endmacro %}
{% macro extended_by(joins) %}
    FROM {{ ends }} AS ends
    WHERE pattern IN (SELECT parent FROM {{ candidates }} AS candidates WHERE joins = {{ joins }})
{%- endmacro %}
{% macro candidates_in(slot) %}
    {% if by_event %}
JOIN {{ events }} AS events ON events.slot = {{ slot }}
JOIN {{ candidates }} AS candidates
    ON {{ key('candidates.parent', 'candidates.item') }} = {{ key('ends.pattern', 'events.item') }}
    {%- else %}
JOIN {{ candidates }} AS candidates ON candidates.parent = ends.pattern
JOIN {{ events }} AS events ON {{ key('events.slot', 'events.item') }} = {{ key(slot, 'candidates.item') }}
    {%- endif %}
{% endmacro %}
{% macro columns(earliest, cutoff) %}
    candidates.pattern,
    events.sequence,
    events.slot,
    {% if clock.max_gap %}
    events.latest,
    {% endif %}
    {% if clock.max_span %}
    ends.deadline,
    {% endif %}
    {% if is_cut %}
    {{ cutoff }} AS cutoff,
    {% endif %}
    {{ earliest }} AS earliest
{%- endmacro %}
SELECT
{{ columns('events.earliest', 'ends.latest') }}
{% if clock.is_bounded %}
FROM (
    SELECT ends.*, {{ sql.series('earliest', 'handover') }} AS next_slot
{{ extended_by(0) }}
) AS ends
{{ candidates_in('ends.next_slot') }}
WHERE candidates.joins = 0{{ ' AND events.finish <= ends.latest' if is_cut }}
{% else %}
FROM (
    SELECT pattern, {{ sql.sparse('sequence') }} AS sequence, min(earliest) AS earliest
{{ extended_by(0) }}
    GROUP BY pattern, {{ sql.sparse('sequence') }}
) AS ends
JOIN {{ candidates }} AS candidates ON candidates.parent = ends.pattern
JOIN {{ followers }} AS events
    ON {{ key('events.sequence', 'events.item') }} = {{ key('ends.sequence', 'candidates.item') }}
WHERE candidates.joins = 0 AND events.slot - ends.earliest >= 0
{% endif %}
{% if has_ties %}
UNION ALL
SELECT
{{ columns('greatest(ends.earliest, events.earliest)' if clock.width else 'events.earliest', 'ends.cutoff') }}
FROM (
    SELECT *
{{ extended_by(1) }}
) AS ends
{{ candidates_in('ends.slot') }}
WHERE candidates.joins = 1{{ ' AND events.finish <= ends.cutoff' if is_cut }}
{% endif %}
{% endmacro %}

{# One row per candidate and sequence that holds it. #}
{% macro supporting(matches, may_repeat) %}
SELECT {{ 'DISTINCT ' if may_repeat }}pattern, sequence
FROM {{ matches }} AS matches
{% endmacro %}

{# One row per candidate that occurs, with its number of sequences. #}
{% macro counts(supporting) %}
SELECT pattern, count(*) AS n
FROM {{ supporting }} AS supporting
GROUP BY pattern
{% endmacro %}
