{# A relation with a row for each basket and pair of roots in it: `parent`, the later `sibling`, and the `carried`
   columns, which are worked out once for each parent. Given `anchors`, only they are parents. A `round` takes
   its share of the parents. #}
{% macro instances(baskets, anchors, carried, has_lanes, round=0, rounds=1) %}
(
    SELECT *
    FROM (
        SELECT parent, {{ carried | join(', ') }}, {{ sql.unnest('roots') }} AS sibling
        FROM (
            SELECT roots, parent{% for name, value in carried.items() %}, {{ value }} AS {{ name }}{% endfor %}

            FROM (
{% if anchors %}
                SELECT baskets.roots, anchors.*
                FROM {{ anchors }} AS anchors
                JOIN {{ baskets }} AS baskets
                    ON baskets.basket = anchors.basket{{ ' AND baskets.class = anchors.class' if has_lanes }}
{% else %}
                SELECT roots, {{ sql.unnest('roots') }} AS parent FROM {{ sql.spread(baskets, 'roots') }} AS baskets
{% endif %}
            ) AS anchored
{% if rounds > 1 %}
            WHERE parent % {{ rounds }} = {{ round }}
{% endif %}
        ) AS parents
    ) AS partners
    WHERE sibling > parent
)
{%- endmacro %}

{# A pair's number is this plus its sibling. No class has more than `stride` roots, so no two pairs share one. #}
{% macro offset(parent, stride, rounds=1) -%}
CAST({{ sql.quotient(parent, rounds) if rounds > 1 else parent }} AS BIGINT) * {{ stride }} - {{ parent }}
{%- endmacro %}
