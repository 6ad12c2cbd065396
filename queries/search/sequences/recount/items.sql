{# The items that some pattern holds. #}
SELECT item, part FROM {{ items }} WHERE item IN (SELECT item FROM {{ steps }})
