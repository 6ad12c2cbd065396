{# RECOMMEND with sequential rules: a rule applies where a match of its antecedent ends at the sequence's last time.

   Each item has a twin, which stands for it at a last time. An antecedent ends there if the sequence holds it with
   the twin in place of its last item, and that is an ordinary recount.

       the sequence a b a c holds a b a c'      a -> c applies, as a -> c' is found. a -> b doesn't: there is no b'.

   recommend.sql has the offers, and a `wave` with the choices of each antecedent. #}
{% from 'codings/steps.sql' import JOINS, starts %}
{% from 'saved/recommend.sql' import STRIDE %}

{# What a twin's number is above its item's. #}
{% macro _twins(items) %}(SELECT coalesce(max(item), 0) AS twin FROM {{ items }}){% endmacro %}

{# One row per antecedent and way for it to end. Under ELEMENT WIDTH any item of its last element may be the last. #}
{% macro endings(wave, items, has_width) %}
{% set through_twin = sql.concat(sql.slice('whole', 1, 'place - 1'), sql.list('CAST(member + twin AS INTEGER)')) %}
SELECT
    row_number() OVER ({{ sql.any_order }}) AS pattern,
    antecedent,
    {{ sql.concat(through_twin, sql.slice('whole', 'place + 1', sql.length('whole'))) }} AS steps
FROM {{ sql.members(wave, 'pattern AS antecedent, items AS whole', 'items') }} AS members
CROSS JOIN {{ _twins(items) }} AS twins
WHERE place >= {{ sql.element(starts('whole'), sql.length(starts('whole'))) if has_width else sql.length('whole') }}
{% endmacro %}

{# The occurrences that an ending can use, and the twins of those at a last time. A time counts even without items. #}
{% macro occurrences(occurrences, rows, items, endings, clock) %}
WITH recent AS (
    SELECT occurrences.basket, occurrences.item, occurrences.time, times.recency
    FROM {{ occurrences }} AS occurrences
    JOIN (
        SELECT
            basket,
            time,
            row_number() OVER (PARTITION BY basket ORDER BY {{ sql.by_code_point('time', clock.time_type) }} DESC) AS recency
        FROM (SELECT DISTINCT basket, time FROM {{ rows }} AS timed) AS timeline
    ) AS times ON times.basket = occurrences.basket AND times.time = occurrences.time
{% if clock.is_consecutive %}
    WHERE times.recency <= (SELECT max({{ sql.length('steps') }}) FROM {{ endings }})
{% endif %}
)
SELECT basket, item, time FROM recent
UNION ALL
SELECT basket, CAST(item + twin AS INTEGER), time FROM recent CROSS JOIN {{ _twins(items) }} AS twins WHERE recency = 1
{% endmacro %}

{# One row per item, and one per twin. #}
{% macro items(items) %}
SELECT item, part, n FROM {{ items }}
UNION ALL
SELECT CAST(item + twin AS INTEGER), part, n FROM {{ items }} CROSS JOIN {{ _twins(items) }} AS twins
{% endmacro %}

{# One row per sequence and item that it is offered: basket, rank, offer. #}
{% macro picks(wave, endings, supporting, count) %}
SELECT basket, rank, {{ sql.quotient('choice', STRIDE) }} AS offer
FROM (
    SELECT basket, choice, CAST(row_number() OVER (PARTITION BY basket ORDER BY choice ASC) AS INTEGER) AS rank
    FROM (
        SELECT basket, min(choice) AS choice
        FROM (
            SELECT supporting.basket, {{ sql.unnest(sql.slice('wave.choices', 1, [count, JOINS] | min)) }} AS choice
            FROM {{ supporting }} AS supporting
            JOIN {{ endings }} AS endings ON endings.pattern = supporting.pattern
            JOIN {{ wave }} AS wave ON wave.pattern = endings.antecedent
        ) AS offered
        GROUP BY basket, choice & {{ STRIDE - 1 }}
    ) AS best
) AS ranked
WHERE rank <= {{ count }}
{% endmacro %}
