{# One row per pattern, with the digest of a text such as RULES|4:milk5:bread|3:jam. In a sequence, each list
   is followed by the places where its elements start: SEQUENCES|1:a1:b1:c@1,3. #}
SELECT
    pattern,
    md5(
        '{{ kind }}'
{% for name, coding in codings.items() %}
        || '|' || {{ sql.joined(sql.decode(coding.members(name ~ '_coded'), words), '') }}
    {% if kind.is_sequential %}
        || '@' || {{ sql.joined(coding.starts(name ~ '_coded'), ',') }}
    {% endif %}
{% endfor %}
    ) AS pattern_id
FROM {{ patterns }} AS patterns
CROSS JOIN {{ sql.labels(words) }} AS labels
