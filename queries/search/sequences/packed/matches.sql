{# One row per candidate and shelf, with the slots where the candidate ends.
   The last join's key is computed from the two tables before it, which keeps any optimizer to this order. #}
SELECT
{% for word in range(words) %}
    openings.w{{ word }} & items.w{{ word }} AS w{{ word }},
{% endfor %}
    candidates.pattern,
    openings.shelf,
    openings.tops
FROM {{ openings }} AS openings
JOIN {{ candidates }} AS candidates
    ON candidates.parent = openings.pattern AND candidates.joins = {{ 'openings.joins' if has_ties else 0 }}
JOIN {{ items }} AS items
    ON CAST(items.shelf AS BIGINT) * {{ stride }} + items.pattern = openings.first_item + candidates.item
