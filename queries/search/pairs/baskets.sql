{# One row per basket with two roots or more. An anchor is a root and its place, packed into one number. #}
{% set is_anchor = (['is_extended'] + tests | map(attribute='sql') | list) | join(' AND ') %}
SELECT
    {{ sql.collect('root') }} AS roots,
    {{ sql.collect('place * 16777216 + root') }} FILTER (WHERE {{ is_anchor }}) AS anchors
FROM {{ placed }} AS placed
GROUP BY basket{{ ', class' if has_lanes }}
HAVING count(*) > 1
