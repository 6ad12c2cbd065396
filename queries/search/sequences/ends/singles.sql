{# The matches of the patterns of one item, which are numbered as their items are. #}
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
