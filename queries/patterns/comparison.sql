{# COMPARE: a pattern's count in the test group and in the control group.

   The search for frequent itemsets counts n_test as it goes (search/groups.sql). After any other, the patterns that
   pass the conditions on n are counted again in the smaller group's baskets, and the other group has the rest. A
   `group` is 'test' or 'control'.

       {a, b} has n 30, and 20 among the 100 test baskets. So it has 10 among the 400 in control: its supports are
       0.2 and 0.025, their difference is 0.175, and their ratio 8.

   `lists` names the list column behind each count, as `items` is behind n and `antecedent` behind n_antecedent. #}

{# One row per pattern whose search has counted n_test, with n_total_test. #}
{% macro with_test_totals(patterns, parts) %}
SELECT patterns.*, parts.n_total_test
FROM {{ patterns }} AS patterns
JOIN {{ parts }} AS parts ON parts.part = patterns.part
{% endmacro %}

{# The occurrences in one group's baskets. #}
{% macro occurrences(occurrences, baskets, group) %}
SELECT *
FROM {{ occurrences }} AS occurrences
WHERE basket IN (SELECT basket FROM {{ baskets }} AS baskets WHERE {{ 'NOT ' if group == 'control' }}is_test)
{% endmacro %}

{# All the items, with their counts in those occurrences. #}
{% macro items(items, occurrences, features, is_timed) %}
SELECT items.item, items.part, coalesce(counts.n, 0) AS n{% for feature in features %}, items.{{ feature }}{% endfor %}

FROM {{ items }} AS items
LEFT JOIN (
    SELECT item, count({{ 'DISTINCT basket' if is_timed else '*' }}) AS n FROM {{ occurrences }} GROUP BY item
) AS counts ON counts.item = items.item
{% endmacro %}

{# One row per partition in which the group has baskets. Any count is wanted. #}
{% macro thresholds(thresholds, parts, group) %}
SELECT parts.part, parts.n_total_{{ group }} AS n_total, 1 AS min_n
FROM {{ thresholds }} AS thresholds
JOIN {{ parts }} AS parts ON parts.part = thresholds.part
WHERE parts.n_total_{{ group }} > 0
{% endmacro %}

{# The itemsets to count. #}
{% macro sets(patterns, lists, coding) %}
SELECT {{ coding.members('coded') }} AS items
FROM (
{% for list in lists %}
    {{ 'UNION ' if not loop.first }}SELECT {{ list }}_coded AS coded FROM {{ patterns }} AS patterns
{% endfor %}
) AS sets
{% endmacro %}

{# One row per itemset, in the coding of the patterns, with its count. #}
{% macro set_counts(counts, coding) %}
SELECT {{ coding.from_list('items') }} AS coded, n FROM {{ counts }}
{% endmacro %}

{# The sequences to count, each with a key. #}
{% macro sequences(patterns, lists) %}
SELECT row_number() OVER ({{ sql.any_order }}) AS pattern, steps
FROM (
{% for list in lists %}
    {{ 'UNION ' if not loop.first }}SELECT {{ list }}_coded AS steps FROM {{ patterns }} AS patterns
{% endfor %}
) AS sequences
{% endmacro %}

{# One row per sequence, with its count. #}
{% macro sequence_counts(sequences, counts) %}
SELECT sequences.steps AS coded, counts.n
FROM {{ sequences }} AS sequences
JOIN {{ counts }} AS counts ON counts.pattern = sequences.pattern
{% endmacro %}

{# One row per pattern, with n_test, n_total_test and, for a rule, n_antecedent_test. `counts` are those of the `group`. #}
{% macro test_counts(patterns, counts, lists, parts, group) %}
SELECT
    patterns.pattern,
{% for count, list in lists.items() %}
    {{ 'patterns.%s - ' % count if group == 'control' }}of_{{ list }}.n AS {{ count }}_test,
{% endfor %}
    parts.n_total_test
FROM {{ patterns }} AS patterns
JOIN {{ parts }} AS parts ON parts.part = patterns.part
{% for list in lists.values() %}
JOIN {{ counts }} AS of_{{ list }} ON of_{{ list }}.coded = patterns.{{ list }}_coded
{% endfor %}
{% endmacro %}

{# One row per pattern, with a table for fisher.sql. Among its `trials`, which are all baskets or those with a rule's
   antecedent, it sets being in the test group against holding the pattern. #}
{% macro two_by_two(patterns, trials) %}
SELECT pattern, n_test AS n, {{ trials }}_test AS n_antecedent, n AS n_consequent, {{ trials }} AS n_total
FROM {{ patterns }}
{% endmacro %}

{# One row per pattern, with the share of its baskets that are in the test group. `counts` are those of the `group`. #}
{% macro test_shares(patterns, pooled, counts, group) %}
SELECT patterns.pattern, {{ sql.double('counts.n' if group == 'test' else 'pooled.n - counts.n') }} / nullif(pooled.n, 0) AS mean
FROM {{ patterns }} AS patterns
JOIN {{ pooled }} AS pooled ON pooled.coded = patterns.steps
JOIN {{ counts }} AS counts ON counts.coded = patterns.steps
{% endmacro %}

{# The same share of each partition's baskets. #}
{% macro partition_shares(parts) %}
SELECT part, {{ sql.double('n_total_test') }} / n_total AS mean FROM {{ parts }}
{% endmacro %}
