{# A relation with a row for each of the `baskets` and pair of roots in it: `parent`, and the later `sibling`.
   The caller's select list works out the `carried` columns, once for each parent and basket. Given `anchors`,
   only they are parents, and given `rounds`, only one `round`'s share. Import it with context. #}
{% macro instances(carried) %}
(
    SELECT *
    FROM (
        SELECT parent, {{ carried | join(', ') }}, {{ sql.unnest('roots') }} AS sibling
        FROM (
            SELECT
                roots,
                parent,
                {{ caller() | trim | indent(16) }}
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
{% if rounds is defined and rounds.count > 1 %}
            WHERE parent % {{ rounds.count }} = {{ round }}
{% endif %}
        ) AS parents
    ) AS partners
    WHERE sibling > parent
) AS instances
{% endmacro %}

{# A pair's number is this plus its sibling. No class has more than `stride` roots, so no two pairs share one. #}
{% macro first_pair(parent, rounds=1) -%}
CAST({{ sql.quotient(parent, rounds) if rounds > 1 else parent }} AS BIGINT) * {{ stride }} - {{ parent }}
{%- endmacro %}
