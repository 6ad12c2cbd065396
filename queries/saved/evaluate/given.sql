{# One row per distinct pattern to count. Its lists together are `items`, or the `steps` of a sequence. #}
{% set has_sides = saved.lists | length > 1 %}
{% set whole = sql.concat(*saved.lists) if has_sides else saved.lists[0] %}
SELECT
    row_number() OVER ({{ sql.any_order }}) AS pattern,
    part,
{% if saved.kind.is_sequential %}
    {{ whole }} AS steps
{% elif has_sides %}
    antecedent,
    consequent,
    {{ sql.sort(whole) }} AS items
{% else %}
    {{ whole }} AS items
{% endif %}
FROM (SELECT DISTINCT part, {{ saved.lists | join(', ') }} FROM {{ coded }} AS coded) AS given
{% if max_consequent %}
WHERE {{ sql.length('consequent') }} <= {{ max_consequent }}
{% endif %}
