{# One row per pair of one round that is in at least `least_n` baskets; given `wanted`, only among those. #}
{% from 'search/pairs/instances.sql' import first_pair, instances with context %}
{% set first_bucket = 'CAST(%s %% %d AS INTEGER)' % (sql.hash('parent'), buckets) %}
{% set bucket = sql.remainder('first_bucket + sibling', buckets) %}
WITH
{% if rounds.sifts %}
{# No pair is frequent unless its bucket is (Park, Chen and Yu). #}
full_buckets AS (
    SELECT {{ bucket }} AS bucket
    FROM {% call instances(['first_bucket']) %}{{ first_bucket }} AS first_bucket{% endcall %}
    GROUP BY 1
    HAVING count(*) >= {{ least_n }}
),
{% endif %}
numbered AS (
    SELECT first_pair + sibling AS pair, {{ bucket }} AS bucket
    FROM {% call instances(['first_pair', 'first_bucket']) %}
        {{ first_pair('parent', rounds.count) }} AS first_pair,
        {{ first_bucket }} AS first_bucket
    {% endcall %}
),
counts AS (
    SELECT CAST({{ sql.dense('numbered.pair', rounds.array_length) }} AS BIGINT) AS pair, count(*) AS n
    FROM numbered
{% if rounds.sifts %}
    JOIN {{ sql.lookup('full_buckets', 'bucket') }} AS buckets ON buckets.bucket = numbered.bucket
{% elif wanted %}
    JOIN {{ sql.lookup(wanted, 'pair') }} AS wanted ON wanted.pair = numbered.pair
{% endif %}
    GROUP BY {{ sql.dense('numbered.pair', rounds.array_length) }}
    HAVING count(*) >= {{ least_n }}
)
SELECT parent, parent + gap AS sibling, n
FROM (
    SELECT {{ sql.quotient('pair', stride) }} * {{ rounds.count }} + {{ round }} AS parent, pair % {{ stride }} AS gap, n
    FROM counts
) AS pairs
