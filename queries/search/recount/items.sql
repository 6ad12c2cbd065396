{# The items that are in any of the sets. #}
SELECT item, part, n FROM {{ items }} WHERE item IN (SELECT item FROM {{ members }})
