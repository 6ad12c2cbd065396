{# The patterns that no other one contains or, if asked, contains with the same count. #}
SELECT patterns.*
FROM {{ patterns }} AS patterns
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ holders }} AS holders
    JOIN {{ patterns }} AS longer ON longer.pattern = holders.basket
    WHERE holders.pattern = patterns.pattern AND holders.basket <> holders.pattern
{% if same_count %}
        AND longer.n = patterns.n
{% endif %}
)
