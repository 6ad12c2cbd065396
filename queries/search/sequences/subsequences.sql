{# Compares patterns with their subsequences, for GSP's prune and for closed and maximal sequences.

   If <a c> and <a b c> both have n 5, the first isn't closed. It is found among the second's subsequences. #}
{% from 'codings/steps.sql' import JOINS %}

{# One row per candidate, with its steps. #}
{% macro listed(candidates, level) %}
SELECT
    candidates.pattern,
    {{ sql.concat('parents.steps', sql.list('candidates.item + candidates.joins * %d' % JOINS)) }} AS steps
FROM {{ candidates }} AS candidates
JOIN {{ level.patterns }} AS parents ON parents.pattern = candidates.parent
{% endmacro %}

{# One row per pattern and item in it, with the `steps` that are left without that item.
   If it started an element, the next item of that element does so instead. A subsequence is contiguous unless
   it loses a whole element from the middle, which may open a gap wider than MAX GAP.
   A pattern of more than `longest` items loses only its first or last. #}
{% macro subsequences(patterns, longest=none) %}
{% set head = sql.slice('steps', 1, 'place - 1') %}
{% set promoted = sql.concat(head, sql.list('next_step - %d' % JOINS)) %}
SELECT
    pattern,
    place IN (1, size) OR member >= {{ JOINS }} OR next_step >= {{ JOINS }} AS is_contiguous,
    CASE
        WHEN member < {{ JOINS }} AND next_step >= {{ JOINS }}
            THEN {{ sql.concat(promoted, sql.slice('steps', 'place + 2', 'size')) }}
        ELSE {{ sql.concat(head, sql.slice('steps', 'place + 1', 'size')) }}
    END AS steps
FROM (
    SELECT
        members.*,
        {{ sql.length('steps') }} AS size,
        CASE WHEN place > 1 THEN {{ sql.element('steps', 'place - 1') }} ELSE 0 END AS previous_step,
        CASE WHEN place < {{ sql.length('steps') }} THEN {{ sql.element('steps', 'place + 1') }} ELSE 0 END AS next_step
    FROM {{ sql.members(patterns, 'pattern, steps', 'steps') }} AS members
) AS cut
{# To lose any element from a run of equal single items comes to the same. #}
WHERE (place = size OR member <> previous_step OR next_step >= {{ JOINS }})
{% if longest %}
    AND (size <= {{ longest }} OR place IN (1, size))
{% endif %}
{% endmacro %}

{# GSP's prune: the candidates whose subsequences are all frequent. Under a max gap only contiguous ones must be. #}
{% macro pruned(candidates, subsequences, level, clock) %}
SELECT candidates.*
FROM {{ candidates }} AS candidates
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ subsequences }} AS subsequences
    LEFT JOIN {{ level.patterns }} AS frequent ON frequent.steps = subsequences.steps
    WHERE subsequences.pattern = candidates.pattern AND frequent.n IS NULL{{ ' AND is_contiguous' if clock.max_gap }}
)
{% endmacro %}

{# The patterns that no frequent pattern of one more item contains or, if asked, contains with the same count. #}
{% macro unextended(patterns, subsequences, same_count) %}
SELECT patterns.*
FROM {{ patterns }} AS patterns
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ subsequences }} AS subsequences
    JOIN {{ patterns }} AS longer ON longer.pattern = subsequences.pattern
    WHERE subsequences.steps = patterns.steps{{ ' AND longer.n = patterns.n' if same_count }}
)
{% endmacro %}

{# The patterns that may be contained in another or, if `as_containers`, may contain one. Only those of one `family`,
   which names columns, are compared. #}
{% macro rivals(patterns, family, as_containers) %}
SELECT pattern, steps
FROM (
    SELECT pattern, steps, size, {{ 'min' if as_containers else 'max' }}(size) OVER (PARTITION BY {{ family }}) AS extreme
    FROM {{ patterns }}
) AS compared
WHERE size <> extreme
{% endmacro %}

{# The patterns as data: one row per item of each, with its element's position as the time. #}
{% macro pattern_events(patterns) %}
SELECT
    pattern AS basket,
    member % {{ JOINS }} AS item,
    count(CASE WHEN member < {{ JOINS }} THEN 1 END) OVER (PARTITION BY pattern ORDER BY place ASC) AS time
FROM {{ sql.members(patterns, 'pattern', 'steps') }} AS members
{% endmacro %}

{# The patterns that no other one contains or, if asked, contains with the same count. #}
{% macro uncontained(patterns, supporting, same_count) %}
SELECT patterns.*
FROM {{ patterns }} AS patterns
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ supporting }} AS supporting
    JOIN {{ patterns }} AS longer ON longer.pattern = supporting.basket
    WHERE supporting.pattern = patterns.pattern AND supporting.basket <> supporting.pattern
{% if same_count %}
        AND longer.n = patterns.n
{% endif %}
)
{% endmacro %}
