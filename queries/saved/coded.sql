{# One row per saved pattern and partition, with its lists in item numbers: sorted, and without repeats. #}
WITH numbered AS (
    SELECT DISTINCT places.saved, places.part, members.side, members.place, items.item
    FROM {{ places }} AS places
    JOIN {{ members }} AS members ON members.saved = places.saved
    JOIN {{ items }} AS items ON items.part = places.part
        AND {{ sql.by_code_point('items.item_label', type) }} = {{ sql.by_code_point('members.label', type) }}
),
sides AS (
{% if saved.kind.is_sequential %}
    SELECT saved, part, side, {{ sql.collect_in_order('step', 'turn') }} AS coded
    FROM (
        SELECT
            saved,
            part,
            side,
            CAST(place AS BIGINT) * {{ JOINS }} + item AS turn,
            item + CASE WHEN item > min(item) OVER (PARTITION BY saved, part, side, place) THEN {{ JOINS }} ELSE 0 END
                AS step
        FROM numbered
    ) AS steps
{% else %}
    SELECT saved, part, side, {{ sql.sort(sql.collect('item')) }} AS coded
    FROM numbered
{% endif %}
    GROUP BY saved, part, side
)
SELECT one.saved, one.part, one.coded AS {{ saved.lists[0] }}{{ ', other.coded AS consequent' if saved.lists[1:] }}
FROM sides AS one
{% if saved.lists[1:] %}
JOIN sides AS other ON other.saved = one.saved AND other.part = one.part AND other.side = 2
{% endif %}
WHERE one.side = 1
