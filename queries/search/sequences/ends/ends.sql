{# One row per pattern and slot where its last element can start, with the slots open to the next element.
   A later end can do all that an earlier one can, and has the later deadline. So each end's slots stop, at
   `handover`, where the next one's begin, and no slot is tried twice. #}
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
