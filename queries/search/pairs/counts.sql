{# One row per pair of one round that is in at least `least_n` baskets; given `wanted`, only among those. #}
{% from 'search/pairs/instances.sql' import instances, offset %}
{% set carried = {'first_pair': offset('parent', stride, rounds.count)} %}
{% set first_bucket = {'first_bucket': 'CAST(%s %% %d AS INTEGER)' % (sql.hash('parent'), buckets)} %}
{% set bucket = sql.remainder('first_bucket + sibling', buckets) %}
WITH
{% if rounds.sifts %}
{# No pair is frequent unless its bucket is (Park, Chen and Yu). #}
full_buckets AS (
    SELECT {{ bucket }} AS bucket
    FROM {{ instances(baskets, anchors, first_bucket, has_lanes, round, rounds.count) }} AS instances
    GROUP BY 1
    HAVING count(*) >= {{ least_n }}
),
{% endif %}
instances AS (
    SELECT {{ bucket ~ ' AS bucket, ' if rounds.sifts }}first_pair + sibling AS pair
    FROM {{ instances(baskets, anchors, dict(carried, **first_bucket) if rounds.sifts else carried, has_lanes, round, rounds.count) }} AS instances
),
counts AS (
    SELECT {{ sql.dense('instances.pair', rounds.numbers) }} AS pair, count(*) AS n
    FROM instances
{% if rounds.sifts %}
    JOIN {{ sql.lookup('full_buckets', 'bucket') }} AS buckets ON buckets.bucket = instances.bucket
{% elif wanted %}
    JOIN {{ sql.lookup(wanted, 'pair') }} AS wanted ON wanted.pair = instances.pair
{% endif %}
    GROUP BY 1
    HAVING count(*) >= {{ least_n }}
)
SELECT parent, parent + gap AS sibling, n
FROM (
    SELECT {{ sql.quotient('pair', stride) }} * {{ rounds.count }} + {{ round }} AS parent, pair % {{ stride }} AS gap, n
    FROM (SELECT CAST(pair AS BIGINT) AS pair, n FROM counts) AS counts
) AS pairs
