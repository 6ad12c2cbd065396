{# The items that may be in a result. #}
SELECT {{ (['item', 'part', 'n'] + features | list) | join(', ') }}
FROM {{ items }} AS items
