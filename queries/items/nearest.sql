{# A few labels that share the most runs of two letters with this text, to pick a suggestion from. #}
{% set folded = text.lower()[:60] %}
SELECT label
FROM (SELECT DISTINCT {{ sql.text('label') }} AS label FROM {{ catalog }}) AS labels
ORDER BY
    (0
{% for start in range([folded | length - 1, 1] | max) %}
        + CASE WHEN position({{ folded[start:start + 2] | text }} IN lower(label)) > 0 THEN 2e0 ELSE 0 END
{% endfor %}
    ) / (length(label) + {{ folded | length + 1 }}) DESC,
    label ASC
LIMIT 20
