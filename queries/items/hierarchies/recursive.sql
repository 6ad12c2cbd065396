{# The rows of a seed, and all that a step derives from them. #}
WITH RECURSIVE known AS (
    {{ seed | indent }}
    UNION
    {{ step | indent }}
)
SELECT * FROM known
