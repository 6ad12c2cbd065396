{# Each range of an attribute with every other or, if `nested`, with those that contain it. #}
SELECT runs.part, runs.label, others.label AS other
FROM {{ runs }} AS runs
JOIN {{ runs }} AS others ON others.part = runs.part AND others.label <> runs.label
{% if nested %}
    AND others.first_bin <= runs.first_bin AND runs.last_bin <= others.last_bin
{% endif %}
