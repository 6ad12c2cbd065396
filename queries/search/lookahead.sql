{# A random sample of the frequent pairs and triples, for a small share of the work of finding them all.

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
