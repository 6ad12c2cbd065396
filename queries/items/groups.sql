{# COMPARE: each basket is in the test group, where the condition is true, or in the control group.

   These steps read the snapshot of source.sql, whose `keys` name a basket. One whose condition is NULL is in neither
   group, and is dropped before anything else is counted.

       COMPARE year = 2026      k0  year      k0  is_test
                                r1  2025      r1  false
                                r2  2026      r2  true
                                r2  2026 #}

{# An aggregate condition alone, for its type. It is described, and never run. #}
{% macro condition(snapshot, condition) %}
SELECT {{ condition }} AS is_test FROM {{ snapshot }}
{% endmacro %}

{# One row per basket: its keys, is_test, its size and, if the condition is each row's own, whether that `varies`.
   The size is its number of rows or, where the items are `lists`, of their members. #}
{% macro labels(snapshot, keys, required, condition, is_aggregate, is_grouped, lists) %}
{% set size %}{% for list in lists %}{{ ' + ' if not loop.first }}coalesce({{ sql.length(list) }}, 0){% else %}1{% endfor %}{% endset %}
SELECT
    {{ keys | join(', ') }},
{% if is_aggregate or not is_grouped %}
    {{ condition }} AS is_test,
{% else %}
    bool_or({{ condition }}) AS is_test,
    bool_or({{ condition }}) <> bool_and({{ condition }}) OR count({{ condition }}) NOT IN (0, count(*)) AS varies,
{% endif %}
    {{ size if not is_grouped else 'sum(%s)' % size if lists else 'count(*)' }} AS size
FROM {{ snapshot }}
WHERE {{ required | join(' IS NOT NULL AND ') }} IS NOT NULL
{% if is_grouped %}
GROUP BY {{ keys | join(', ') }}
{% endif %}
{% endmacro %}

{# A basket whose rows disagree. #}
{% macro varying(labels, keys) %}
SELECT {{ keys | join(', ') }} FROM {{ labels }} AS labels WHERE varies ORDER BY {{ keys | join(' ASC, ') }} ASC LIMIT 1
{% endmacro %}

{# How many baskets are in neither group. #}
{% macro unlabelled(labels) %}
SELECT count(*) FROM {{ labels }} AS labels WHERE is_test IS NULL
{% endmacro %}

{% macro _same_basket(other, partition_keys, keys) %}
{% for key in keys %}
        {{ 'AND ' if not loop.first }}labels.{{ key }} = {{ other }}.{{ key }}
{% endfor %}
{% for key in partition_keys %}
        AND {{ sql.same('labels.' ~ key, other ~ '.' ~ key) }}
{% endfor %}
{% endmacro %}

{# The snapshot without those baskets. #}
{% macro labelled_rows(snapshot, labels, partition_keys, keys) %}
SELECT copied.*
FROM {{ snapshot }} AS copied
WHERE NOT EXISTS (
    SELECT 1
    FROM {{ labels }} AS labels
    WHERE labels.is_test IS NULL AND
{{ _same_basket('copied', partition_keys, keys) -}}
)
{% endmacro %}

{# One row per basket: part, basket, is_test, size. Without a table of `baskets`, its one key is its number. #}
{% macro baskets(labels, baskets, partition_keys, keys) %}
{% if baskets %}
SELECT baskets.part, baskets.basket, labels.is_test, labels.size
FROM {{ baskets }} AS baskets
JOIN {{ labels }} AS labels ON
{{ _same_basket('baskets', partition_keys, keys) -}}
{% else %}
SELECT 0 AS part, CAST(k0 AS BIGINT) AS basket, is_test, size FROM {{ labels }} AS labels WHERE is_test IS NOT NULL
{% endif %}
{% endmacro %}

{# One row per partition, with each group's number of baskets and the sum of their sizes. #}
{% macro sizes(baskets) %}
SELECT
    part,
    count(CASE WHEN is_test THEN 1 END) AS n_total_test,
    count(CASE WHEN NOT is_test THEN 1 END) AS n_total_control,
    sum(CASE WHEN is_test THEN size END) AS size_test,
    sum(CASE WHEN NOT is_test THEN size END) AS size_control
FROM {{ baskets }} AS baskets
GROUP BY part
{% endmacro %}

{# One row: each group's number of baskets in the whole source, and their mean size. #}
{% macro totals(sizes) %}
SELECT
    coalesce(sum(n_total_test), 0) AS test,
    coalesce(sum(n_total_control), 0) AS control,
    {{ sql.double('sum(size_test)') }} / {{ sql.double('nullif(sum(n_total_test), 0)') }} AS test_size,
    {{ sql.double('sum(size_control)') }} / {{ sql.double('nullif(sum(n_total_control), 0)') }} AS control_size
FROM {{ sizes }}
{% endmacro %}

{# Those numbers of baskets, if either is 0. #}
{% macro empty_group(sizes) %}
SELECT test, control FROM ({{ totals(sizes) }}) AS totals WHERE test = 0 OR control = 0
{% endmacro %}

{# The partitions, with n_total_test and n_total_control. #}
{% macro partitions(parts, sizes) %}
SELECT parts.*, sizes.n_total_test, sizes.n_total_control
FROM {{ parts }} AS parts
JOIN {{ sizes }} AS sizes ON sizes.part = parts.part
{% endmacro %}
