{# Decodes many words of bits.sql on DuckDB. Each byte of a word picks a ready piece of the list of labels. #}

{% macro decode(word, items) -%}
flatten(list_select(all_pieces, [
    {% for byte in range((items.rows + 7) // 8) | reverse %}
    {{ 256 * byte + 1 }} + (({{ word }} >> {{ 8 * byte }}) & 255){{ ',' if not loop.last }}
    {% endfor %}
]))
{%- endmacro %}

{# The one row that a query must join to decode. #}
{% macro relation(items) -%}
(
    SELECT list(list_select(all_labels, members) ORDER BY piece ASC) AS all_pieces
    FROM (
        SELECT piece, [
            {{ items.rows }} - first_bit - bit
            FOR bit IN [7, 6, 5, 4, 3, 2, 1, 0]
            IF ((piece >> bit) & 1) = 1 AND first_bit + bit < {{ items.rows }}
        ] AS members
        FROM (SELECT range AS piece, 8 * (range // 256) AS first_bit FROM range({{ 256 * ((items.rows + 7) // 8) }}))
    )
    CROSS JOIN {{ sql.labels(items) }}
)
{%- endmacro %}
