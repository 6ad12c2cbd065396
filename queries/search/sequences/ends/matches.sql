{# One row per candidate and slot where its last element can start. That element must end by `cutoff`.
   Each join's key is computed from the two tables before it, which keeps any optimizer to this order. #}
{% set is_cut = clock.width and clock.is_bounded %}
{% macro key(number, item) %}CAST({{ number }} AS BIGINT) * {{ stride }} + {{ item }}{% endmacro %}
{% macro parents(joins) %}pattern IN (SELECT parent FROM {{ candidates }} AS candidates WHERE joins = {{ joins }}){% endmacro %}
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
{% if not clock.is_bounded %}
FROM (
    SELECT pattern, sequence, min(earliest) AS earliest
    FROM {{ ends }} AS ends
    WHERE {{ parents(0) }}
    GROUP BY pattern, sequence
) AS ends
JOIN {{ candidates }} AS candidates ON candidates.parent = ends.pattern
JOIN {{ followers }} AS events ON {{ key('events.sequence', 'events.item') }} = {{ key('ends.sequence', 'candidates.item') }}
WHERE candidates.joins = 0 AND events.slot - ends.earliest >= 0
{% else %}
FROM (
    SELECT ends.*, {{ sql.series('earliest', 'handover') }} AS next_slot
    FROM {{ ends }} AS ends
    WHERE {{ parents(0) }}
) AS ends
    {% if by_event %}
JOIN {{ events }} AS events ON events.slot = ends.next_slot
JOIN {{ candidates }} AS candidates ON {{ key('candidates.parent', 'candidates.item') }} = {{ key('ends.pattern', 'events.item') }}
    {% else %}
JOIN {{ candidates }} AS candidates ON candidates.parent = ends.pattern
JOIN {{ events }} AS events ON {{ key('events.slot', 'events.item') }} = {{ key('ends.next_slot', 'candidates.item') }}
    {% endif %}
WHERE candidates.joins = 0{{ ' AND events.finish <= ends.latest' if is_cut }}
{% endif %}
{% if has_ties %}
UNION ALL
SELECT
{{ columns('greatest(ends.earliest, events.earliest)' if clock.width else 'events.earliest', 'ends.cutoff') }}
FROM {{ ends }} AS ends
JOIN {{ candidates }} AS candidates ON candidates.parent = ends.pattern
JOIN {{ events }} AS events ON {{ key('events.slot', 'events.item') }} = {{ key('ends.slot', 'candidates.item') }}
WHERE candidates.joins = 1{{ ' AND events.finish <= ends.cutoff' if is_cut }}
{% endif %}
