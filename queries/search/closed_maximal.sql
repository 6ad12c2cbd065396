{# Maximal itemsets of few items: the leaves of the tree of closed sets (see closed_masks.sql) that no other leaf holds.

   If a set is frequent with its whole tail, nothing else in its branch can be maximal, so the branch isn't searched
   (Bayardo's look-ahead). To find the leaves that others hold, they are sorted and put in blocks, and the blocks in
   larger ones. A leaf is looked for only in the blocks that have all its items:

       abd abe | acd cde      the blocks have abde and acde, so ae would be looked for in both, and bc in neither #}
{% from 'search/closed.sql' import in_share %}
{% from 'search/closed_masks.sql' import size_of, within %}
{% from 'search/masks.sql' import each %}

{# The closed sets, where the first sibling that is frequent with its whole tail has taken it. The later siblings'
   branches lie within that set, and are left out. #}
{% macro looked_ahead(sets, data, pruning, words) %}
WITH whole AS (
    SELECT sets.id, sets.parent, sets.rank, data.weight, {{ each('data.m@', words) }}
    FROM {{ sets }} AS sets
    JOIN {{ data }} AS data ON data.node = sets.id
    WHERE data.weight >= sets.min_n AND {{ within('t@', 'm@', words) }}
)
SELECT
    sets.id, sets.parent, part, min_n, coalesce(whole.weight, n) AS n,
{% for index in range(words) %}
    coalesce(whole.m{{ index }}, c{{ index }}) AS c{{ index }},
    CASE WHEN whole.id IS NULL THEN t{{ index }} ELSE 0 END AS t{{ index }},
{% endfor %}
{% for name in pruning.states %}
    {{ name }},
{% endfor %}
    n_total
FROM {{ sets }} AS sets
LEFT JOIN whole ON whole.id = sets.id
LEFT JOIN (SELECT parent, min(rank) AS rank FROM whole GROUP BY parent) AS earliest ON earliest.parent = sets.parent
WHERE earliest.rank IS NULL OR sets.rank <= earliest.rank
{% endmacro %}

{# The closed sets of a share that have no children. #}
{% macro leaves(sets, children, share, words) %}
SELECT part, n, {{ each('c@', words) }}
FROM {{ sets }} AS sets
WHERE {{ in_share('sets.id', share) }} AND NOT EXISTS (SELECT 1 FROM {{ children }} AS children WHERE children.parent = sets.id)
{% endmacro %}

{# One row per distinct leaf, with its `position` in its partition. Those that share their rarest items are together. #}
{% macro ordered(leaves, words) %}
SELECT
    part, n, {{ each('c@', words) }}, {{ size_of('c@', words) }} AS size,
    row_number() OVER (PARTITION BY part ORDER BY {% for index in range(words) | reverse %}c{{ index }} DESC{{ ', ' if index }}{% endfor %}) - 1 AS position
FROM (SELECT DISTINCT * FROM {{ leaves }} AS leaves) AS leaves
{% endmacro %}

{# One row per block of each `height`, with all the items of its leaves, their greatest size, and the id of the block
   `above` it. Height 0 is the leaves. #}
{% macro blocks(ordered, heights, block, words) %}
SELECT
    height, part, {{ each('c@', words) }}, size,
    CAST(part AS BIGINT) * 4294967296 + position AS id,
    CAST(part AS BIGINT) * 4294967296 + {{ sql.quotient('position', block) }} AS above
FROM (
{% for height in range(heights + 1) %}
    {{ 'UNION ALL' if height }}
    SELECT
        {{ height }} AS height, part, {{ sql.quotient('position', block ** height) }} AS position,
        {{ each('bit_or(c@) AS c@', words) }}, max(size) AS size
    FROM {{ ordered }}
    GROUP BY 2, 3
{% endfor %}
) AS blocks
{% endmacro %}

{# The leaves that no other holds. Each join's key hangs on the test of the block above, which keeps them in this order. #}
{% macro unsubsumed(ordered, blocks, heights, max_size, words) %}
WITH subsumed AS (
    SELECT leaf.part, leaf.position
    FROM {{ sql.spread(ordered, '*') }} AS leaf
{% for height in range(heights + 1) | reverse %}
    JOIN (SELECT * FROM {{ blocks }} WHERE height = {{ height }}) AS h{{ height }}
    {% if loop.first %}
        ON h{{ height }}.part = leaf.part
    {% else %}
        ON h{{ height }}.above = CASE WHEN {{ _may_hold('h%d' % (height + 1), words) }} THEN h{{ height + 1 }}.id END
    {% endif %}
{% endfor %}
    WHERE CASE WHEN h{{ [heights, 1] | min }}.id >= 0 THEN {{ _may_hold('h0', words) }} END
{% if max_size %}
        AND leaf.size <= {{ max_size }}
{% endif %}
    GROUP BY leaf.part, leaf.position
)
SELECT part, n, {{ each('c@', words) }}
FROM {{ ordered }} AS leaf
WHERE NOT EXISTS (SELECT 1 FROM subsumed WHERE subsumed.part = leaf.part AND subsumed.position = leaf.position)
{% if max_size %}
    AND size <= {{ max_size }}
{% endif %}
{% endmacro %}

{% macro _may_hold(block, words) %}{{ within('leaf.c@', block ~ '.c@', words) }} AND {{ block }}.size > leaf.size{% endmacro %}
