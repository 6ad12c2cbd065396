{# One row per pattern and item in it. A position counts the items of a side or, in a sequence, its elements. #}
SELECT
    members.pattern,
    members.side,
    CAST(members.spot AS INTEGER) AS {{ 'position' | name }},
    items.item_label AS item,
    items.item_attribute AS attribute,
    {{ sql.text('items.item_label') if is_plain else 'items.item_value' }} AS value,
    items.item_level AS level,
    {{ sql.text('NULL') if is_plain else 'items.item_lower' }} AS lower_bound,
    {{ sql.text('NULL') if is_plain else 'items.item_upper' }} AS upper_bound,
    members.turn
FROM (
{% for name, coding in codings.items() %}
    {{ 'UNION ALL ' if not loop.first }}SELECT
        pattern,
        {{ name | text if name in ('antecedent', 'consequent') else sql.text('NULL') }} AS side,
        {{ sql.length(sql.filter(coding.starts(name ~ '_coded'), 'member <= place')) if kind.is_sequential else 'place' }} AS spot,
        member,
        {{ loop.index0 * 1000000 }} + place AS turn
    FROM {{ sql.members(patterns, 'pattern, %s_coded' % name, coding.members(name ~ '_coded')) }} AS listed
{% endfor %}
) AS members
JOIN {{ items }} AS items ON items.item = members.member
