{# Min-Apriori (Han, Karypis and Kumar): a set's support is the sum, over baskets, of its items' least share.

   An item's share in a basket is its amount there, over its amounts everywhere. If a has shares 0.4 and 0.6 in two
   baskets, and b has 0.5 and 0.5, then ab has support 0.4 + 0.5. Supports are whole numbers of parts in `whole`, so
   that they stand in for n in tree.sql. #}

{# One row per basket and item with an amount, as a share of the item's amounts in all baskets. #}
{% macro shares(occurrences) %}
SELECT basket, occurrences.item, amount / total AS share
FROM {{ occurrences }} AS occurrences
JOIN (SELECT item, sum(amount) AS total FROM {{ occurrences }} GROUP BY item) AS totals ON totals.item = occurrences.item
WHERE amount > 0
{% endmacro %}

{# The items, each with all of `whole` unless it has no amount anywhere. #}
{% macro items(shares, whole, attributes, items) %}
SELECT
    item,
    part,
    CAST(CASE WHEN item IN (SELECT item FROM {{ shares }}) THEN {{ whole }} ELSE 0 END AS BIGINT) AS n,
    item_label, item_n, item_support, item_attribute, item_level{% for name in attributes %}, {{ name }}{% endfor %}

FROM {{ items }}
{% endmacro %}

{# The partitions, with `whole` in place of their number of baskets. #}
{% macro parts(keys, whole, parts) %}
SELECT part, {% for key in keys %}{{ key }}, {% endfor %}CAST({{ whole }} AS BIGINT) AS n_total FROM {{ parts }}
{% endmacro %}

{# One row per root and basket. `remaining` is the root's share of this basket and all the longer ones, and
   `needed` is the least support, with room for rounding. #}
{% macro ranked(thresholds, whole, shares, roots) %}
SELECT
    CAST(roots.id AS INTEGER) AS root,
    roots.parent AS class,
    shares.basket,
    share,
    sum(share) OVER (PARTITION BY roots.id ORDER BY sizes.size DESC, shares.basket DESC ROWS UNBOUNDED PRECEDING)
        AS remaining,
    {{ sql.double('thresholds.min_n') }} / {{ whole }} - 1e-9 AS needed
FROM {{ shares }} AS shares
JOIN {{ roots }} AS roots ON roots.item = shares.item
JOIN {{ thresholds }} AS thresholds ON thresholds.part = roots.part
JOIN (SELECT basket, count(*) AS size FROM {{ shares }} GROUP BY basket) AS sizes ON sizes.basket = shares.basket
WHERE sizes.size > 1
{% endmacro %}

{# Each root's shortest baskets: all but a tail that holds less than `unseen` of the threshold. A partner must
   be in `least_partner` baskets, since k of a root's shares add up to no more than k times the greatest, nor
   to more than sqrt(k * the sum of their squares). #}
{% macro heads(shares, unseen) %}
SELECT shares.root, class, basket, share, baskets, least_partner
FROM {{ shares }} AS shares
JOIN (
    SELECT
        root,
        CAST(count(*) AS INTEGER) AS baskets,
        CAST(ceil(least(
            min(needed) * greatest(1 / greatest(max(share), 1e-12), min(needed) / greatest(sum(share * share), 1e-24)),
            2e9
        )) AS INTEGER) AS least_partner
    FROM {{ shares }}
    GROUP BY root
) AS roots ON roots.root = shares.root
WHERE remaining >= {{ unseen }} * needed
{# Joined in this order, the pairs are added up with far fewer cache misses. #}
ORDER BY basket ASC, shares.root ASC
{% endmacro %}

{# About how many pairs the first pass meets. #}
{% macro volume(heads) %}
SELECT coalesce(sum(size * size / 2), 0)
FROM (SELECT {{ sql.double('count(*)') }} AS size FROM {{ heads }} GROUP BY basket, class) AS baskets
{% endmacro %}

{# The pairs that may be frequent. The baskets that the first pass misses for a pair all lie in the longer of
   its two roots' tails, so they add no more than that tail holds. #}
{% macro promising(stride, heads, batches, batch, unseen, shares) %}
WITH seen AS (
    SELECT CAST(a.root AS BIGINT) * {{ stride }} + b.root AS pair, sum(least(a.share, b.share)) AS support
    FROM {{ sql.spread(heads, '*') }} AS a
    JOIN {{ heads }} AS b ON b.basket = a.basket AND b.class = a.class
    WHERE b.root > a.root AND a.baskets >= b.least_partner AND b.baskets >= a.least_partner
{% if batches > 1 %}
        AND a.root % {{ batches }} = {{ batch }}
{% endif %}
    GROUP BY 1
    HAVING sum(least(a.share, b.share)) >= (SELECT (1 - {{ unseen }}) * min(needed) FROM {{ shares }})
),
tails AS (
    SELECT root, min(needed) AS needed, max(CASE WHEN remaining < {{ unseen }} * needed THEN remaining ELSE 0 END) AS tail
    FROM {{ shares }}
    GROUP BY root
)
SELECT pair AS id, a.root AS parent, b.root AS sibling
FROM seen
JOIN tails AS a ON a.root = {{ sql.quotient('pair', stride) }}
JOIN tails AS b ON b.root = pair % {{ stride }}
WHERE support + greatest(a.tail, b.tail) >= a.needed
{% endmacro %}

{# One row per pair and basket that holds it, with the lesser of the two shares. #}
{% macro pairs(pairs, shares) %}
SELECT pairs.id AS node, a.basket, least(a.share, b.share) AS share
FROM {{ pairs }} AS pairs
JOIN {{ shares }} AS a ON a.root = pairs.parent
JOIN {{ shares }} AS b ON b.root = pairs.sibling AND b.basket = a.basket
{% endmacro %}

{# One row per pair, with its support in parts of `whole`. #}
{% macro pair_counts(stride, whole, data) %}
SELECT
    node AS id,
    {{ sql.quotient('node', stride) }} AS parent,
    node % {{ stride }} AS sibling,
    CAST(floor(sum(share) * {{ whole }} + 0.5e0) AS BIGINT) AS n
FROM {{ data }} AS data
GROUP BY node
{% endmacro %}

{# One row per candidate that occurs, with its support in parts of `whole`. #}
{% macro counts(whole, data, candidates) %}
SELECT candidates.id, CAST(floor(sum(least(a.share, b.share)) * {{ whole }} + 0.5e0) AS BIGINT) AS n
FROM {{ data }} AS a
JOIN (SELECT {{ sql.row_key(candidates.table) }} AS id, parent, sibling FROM {{ candidates.table }}) AS candidates
    ON candidates.parent = a.node
JOIN {{ data }} AS b ON b.node = candidates.sibling AND b.basket = a.basket
GROUP BY candidates.id
{% endmacro %}

{# One row per node `needed` and basket that holds it, with its least share. #}
{% macro projected(data, needed) %}
SELECT needed.id AS node, a.basket, least(a.share, b.share) AS share
FROM {{ data }} AS a
JOIN {{ needed }} AS needed ON needed.parent = a.node
JOIN {{ data }} AS b ON b.node = needed.sibling AND b.basket = a.basket
{% endmacro %}

{# One row per frequent set. #}
{% macro sets(coding, nodes) %}
SELECT part, {{ coding.canonical('items') }} AS items, size, n FROM {{ nodes }} AS nodes
{% endmacro %}

{# One row per given set, with its support in parts of `whole`. #}
{% macro supports(wanted, shares, whole) %}
WITH held AS (
    SELECT id, min(share) AS share
    FROM (
        SELECT rowid AS id, {{ sql.length('items') }} AS size, {{ sql.unnest('items') }} AS item FROM {{ wanted }}
    ) AS members
    JOIN {{ shares }} AS shares ON shares.item = members.item
    GROUP BY id, basket
    HAVING count(*) = min(size)
)
SELECT wanted.items, CAST(floor(coalesce(sums.support, 0) * {{ whole }} + 0.5e0) AS BIGINT) AS n
FROM {{ wanted }} AS wanted
LEFT JOIN (SELECT id, sum(share) AS support FROM held GROUP BY id) AS sums ON sums.id = wanted.rowid
{% endmacro %}
