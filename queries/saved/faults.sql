{# Whether any list lacks items, and whether any pattern's sides overlap or end in more than one element. #}
SELECT
    EXISTS (SELECT 1 FROM {{ members }} WHERE label IS NULL) AS has_gap,
    EXISTS (SELECT 1 FROM {{ members }} WHERE side = 2 AND place > 1) AS has_long_consequent,
{% if saved.lists | length > 1 and not saved.kind.is_sequential %}
    EXISTS (
        SELECT 1
        FROM {{ members }} AS one
        JOIN {{ members }} AS other ON other.saved = one.saved AND other.label = one.label
        WHERE one.side = 1 AND other.side = 2
    ) AS has_overlap
{% else %}
    FALSE AS has_overlap
{% endif %}
