{# Sizes up a search's work before it is done. Long baskets get a random sample of their frequent pairs and triples.

   The items are dealt into buckets, and each bucket is mined on its own. With 100 buckets, a pair has one chance in 100
   to be found, and a triple one in 10,000. So 5,000 triples in the sample stand for 50 million. #}

{# One row per item, with its `bucket`. Items that a condition keeps apart get different ones. #}
{% macro dealt(items, pruning, buckets) %}
SELECT
{% for feature in pruning.features %}
    {{ feature }},
{% endfor %}
    item,
    part,
    n,
    {{ sql.hash('item') }} % {{ buckets }}{{ ' + %d * %s' % (buckets, pruning.class_feature) if pruning.class_feature }} AS bucket
FROM {{ items }} AS items
{% endmacro %}

{# One row per size above 1, with the number of sets. #}
{% macro sizes(sets) %}
SELECT size, count(*) FROM {{ sets }} AS sets WHERE size > 1 GROUP BY size
{% endmacro %}

{# How many pairs of siblings there are, in all and in one class, and the sum of n over the nodes that have one. #}
{% macro candidate_count(nodes) %}
SELECT coalesce(sum(pairs), 0), coalesce(max(pairs), 0), coalesce(sum(n), 0)
FROM (
    SELECT {{ sql.double('count(*)') }} * (count(*) - 1) / 2 AS pairs, sum({{ sql.double('n') }}) AS n
    FROM {{ nodes }}
    WHERE NOT is_perfect
    GROUP BY {{ sql.sparse('parent') }}
) AS classes
WHERE pairs > 0
{% endmacro %}

{# One row, with a sum over the origins for each of the `caps`: the nodes that an origin stands for, up to the cap.
   `shares` has tables of nodes, each with the number that one of its nodes stands for. #}
{% macro capped_sums(shares, caps) %}
SELECT {% for cap in caps %}sum(least(nodes, {{ cap }})){{ ', ' if not loop.last }}{% endfor %}

FROM (
    SELECT sum({{ sql.double('one_in') }}) AS nodes
    FROM (
{% for nodes, one_in in shares %}
        {{ 'UNION ALL ' if not loop.first }}SELECT origin, {{ one_in }} AS one_in FROM {{ nodes }}
{% endfor %}
    ) AS shares
    GROUP BY {{ sql.sparse('origin') }}
) AS origins
{% endmacro %}

{# One row: the most items whose shares of a single basket are each above the threshold, which is out of `whole`. #}
{% macro large_shares(shares, items, thresholds, whole) %}
SELECT coalesce(max(items), 0)
FROM (
    SELECT count(*) AS items
    FROM {{ shares }} AS shares
    JOIN {{ items }} AS items ON items.item = shares.item
    JOIN {{ thresholds }} AS thresholds ON thresholds.part = items.part
    WHERE shares.share * {{ whole }} > thresholds.min_n
    GROUP BY shares.basket
) AS baskets
{% endmacro %}
