{# The rows known so far, and those that one more step derives. #}
SELECT * FROM {{ known }}
UNION
{{ step }}
