{# One row per antecedent and consequent, in the partitions that have at most `most` rules. They aren't counted. #}
SELECT a.side, b.side AS other, 0 AS n
FROM {{ antecedents }} AS a
JOIN {{ consequents }} AS b ON b.part = a.part
WHERE a.part IN (SELECT part FROM {{ bounds }} WHERE tests <= {{ most }})
{% if max_size is not none %}
    AND a.size + b.size <= {{ max_size }}
{% endif %}
