{# The user's edges, read once. #}
SELECT {{ form.child.sql }} AS child, {{ form.parent.sql }} AS parent
FROM {{ source }}
