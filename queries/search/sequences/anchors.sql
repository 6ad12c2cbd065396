{# The item with a given label, in each partition that has it. #}
SELECT item FROM {{ items }} WHERE item_label IN ({{ label }})
