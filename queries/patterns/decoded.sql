{# A sorted result, with the labels in place of its `words` (see codings/bits.sql). Each byte of a word picks a
   ready piece of the list. Only DuckDB runs this: a one-row table beside a scan leaves its order alone. #}
{% set bytes = (items.rows + 7) // 8 %}
SELECT
{% for column in columns %}
    {% if column in words %}
    flatten(list_select(pieces.labels, [
        {% for byte in range(bytes) | reverse %}
        {{ 256 * byte + 1 }} + ((result.{{ column | name }} >> {{ 8 * byte }}) & 255){{ ',' if not loop.last }}
        {% endfor %}
    ])) AS {{ column | name }}{{ ',' if not loop.last }}
    {% else %}
    result.{{ column | name }}{{ ',' if not loop.last }}
    {% endif %}
{% endfor %}
FROM {{ result }} AS result
CROSS JOIN (
    SELECT list(list_select(all_labels, members) ORDER BY piece ASC) AS labels
    FROM (
        SELECT piece, [
            {{ items.rows }} - first_bit - bit
            FOR bit IN [7, 6, 5, 4, 3, 2, 1, 0]
            IF ((piece >> bit) & 1) = 1 AND first_bit + bit < {{ items.rows }}
        ] AS members
        FROM (SELECT range AS piece, 8 * (range // 256) AS first_bit FROM range({{ 256 * bytes }}))
    )
    CROSS JOIN {{ sql.labels(items) }}
) AS pieces
