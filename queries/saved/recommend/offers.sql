{# One row per rule that passes HAVING and item of its consequent. `standing` ranks them within a partition,
   and `offer` does so over all partitions, which take turns. #}
SELECT *, {{ 'standing' if parts.rows == 1 else 'row_number() OVER (ORDER BY standing ASC, part ASC)' }} AS offer
FROM (
    SELECT
        patterns.*,
        row_number() OVER (
            PARTITION BY part
            ORDER BY
                {{ order | join(', ') }},
                {{ sql.length('antecedent') }} + {{ sql.length('consequent') }} ASC,
                antecedent ASC,
                consequent ASC,
                item ASC
        ) AS standing
    FROM (
        SELECT
{% for column in carried %}
            saved.{{ column }},
{% endfor %}
{% for key in keys %}
            parts.{{ key }},
{% endfor %}
            rules.*,
            items.item_label
        FROM (SELECT coded.*, {{ sql.unnest('consequent') }} AS item FROM {{ coded }} AS coded) AS rules
        JOIN {{ rows }} AS saved ON saved.rowid = rules.saved
        JOIN {{ items }} AS items ON items.item = rules.item
        JOIN {{ parts }} AS parts ON parts.part = rules.part
    ) AS patterns
{% for condition in conditions %}
    {{ 'WHERE' if loop.first else '    AND' }} ({{ condition }})
{% endfor %}
) AS ranked
