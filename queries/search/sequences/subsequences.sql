{# One row per pattern and item in it, with the `steps` that are left without that item.
   If it started an element, the next item of that element does so instead. A subsequence is contiguous unless
   it loses a whole element from the middle, which may open a gap wider than MAX GAP. #}
{% set promoted = sql.concat('head', sql.list('next_step - %d' % JOINS)) %}
SELECT
    pattern,
    place IN (1, size) OR member >= {{ JOINS }} OR next_step >= {{ JOINS }} AS is_contiguous,
    CASE
        WHEN member < {{ JOINS }} AND next_step >= {{ JOINS }}
            THEN {{ sql.concat(promoted, sql.slice('steps', 'place + 2', 'size')) }}
        ELSE {{ sql.concat('head', sql.slice('steps', 'place + 1', 'size')) }}
    END AS steps
FROM (
    SELECT
        members.*,
        {{ sql.length('steps') }} AS size,
        {{ sql.slice('steps', 1, 'place - 1') }} AS head,
        CASE WHEN place < {{ sql.length('steps') }} THEN {{ sql.element('steps', 'place + 1') }} ELSE 0 END AS next_step
    FROM {{ sql.members(patterns, 'pattern, steps', 'steps') }} AS members
) AS cut
