{# The links between items that are a frequent pair. A link's key is its source and the item that it leads to. #}
SELECT
    {% for word in range(words) %}w{{ word }}, {% endfor %}target,
    source * {{ stride }} + pairs.item AS link
FROM {{ links }} AS links
JOIN {{ pairs }} AS pairs
    ON CAST(pairs.parent AS BIGINT) * {{ stride }} + pairs.item
        = source % {{ stride }} * {{ stride }} + target % {{ stride }}
