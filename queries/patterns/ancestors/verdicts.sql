{# One row per rule. One without an ancestor rule isn't explained, and nothing is expected of it. #}
{% set latest = 'pass%d' % nearest | length %}
SELECT
    patterns.pattern,
{% for name, tolerance in tolerances.items() %}
    coalesce(FALSE{% for _ in nearest %} OR pass{{ loop.index }}.error <= {{ '%.17e' % tolerance }}{% endfor %}, FALSE) AS {{ name }},
{% endfor %}
    {{ latest ~ '.expected_support' if nearest else sql.double('NULL') }} AS expected_support,
    {{ latest ~ '.expected_confidence' if nearest else sql.double('NULL') }} AS expected_confidence
FROM {{ patterns }} AS patterns
{% for found in nearest %}
LEFT JOIN {{ found }} AS pass{{ loop.index }} ON pass{{ loop.index }}.pattern = patterns.pattern
{% endfor %}
