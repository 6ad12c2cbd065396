{# One row per candidate and slot where its last element can start. That element must end by `cutoff`.
   A join's key is computed from the two tables before it, which keeps any optimizer to the order written. #}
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
