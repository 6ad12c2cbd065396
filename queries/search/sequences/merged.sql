{# One row per pattern that may be frequent: a frequent pattern `a`, the parent, and one more item `b`.
   This is GSP's merge. The suffix of `a`, all but its first item, must be frequent with `b` too. A search that
   doesn't keep suffixes has only the last item there, and the frequent pairs as `extensions`. #}
{% set from_pairs = level.extensions != level.patterns %}
SELECT
    a.pattern AS parent,
    extensions.{{ 'item' if from_pairs else 'pattern' }} AS suffix,
    extensions.item,
    extensions.joins,
    a.part,
{% if has_tests %}
    thresholds.n_total,
{% endif %}
    least(a.n, extensions.n) AS n,
    {{ level.size + 1 }} AS size,
{% for name, state in pruning.states.items() %}
    {{ state.step }} AS {{ name }},
{% endfor %}
{% for name in (pruning.tails if pruning.branch_tests else ()) %}
    b.{{ name }},
{% endfor %}
{% if anchor %}
    a.is_anchored OR b.is_anchor AS is_anchored,
{% endif %}
    a.length + 1 - extensions.joins AS length
FROM {{ parents }} AS a
JOIN {{ level.extensions }} AS extensions ON extensions.parent = a.suffix
{% if has_tests or level.thresholds.rows != 1 %}
JOIN {{ level.thresholds }} AS thresholds ON thresholds.part = a.part AND least(a.n, extensions.n) >= thresholds.min_n
{% endif %}
{% if pruning.features or pruning.branch_tests or anchor %}
JOIN {{ items }} AS b ON b.item = extensions.item
{% endif %}
{% if needs_sibling %}
{# The candidate without the last item of `a`. #}
LEFT JOIN {{ level.patterns }} AS siblings
    ON siblings.parent = a.parent AND siblings.item = extensions.item AND siblings.joins = a.joins * extensions.joins
{% endif %}
{% if conflicts and from_pairs %}
LEFT JOIN {{ conflicts }} AS conflicts ON conflicts.item = a.item AND conflicts.other = extensions.item
{% endif %}
WHERE a.n >= {{ level.least_n }} AND extensions.n >= {{ level.least_n }}
{% if needs_sibling %}
    AND (siblings.n IS NOT NULL OR NOT ({{ needs_sibling }}))
{% endif %}
{% if conflicts and from_pairs %}
    AND (conflicts.item IS NULL OR extensions.joins = 0)
{% endif %}
{% if anchor %}
    AND (a.is_anchored OR extensions.joins = 1)
{% endif %}
