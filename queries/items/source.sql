{# The source: one copy of the user's rows, in which partitions and baskets then get numbers.

   The copy is the snapshot. Its columns are the partition keys p0, p1, ..., the basket keys k0, k1, ..., the other
   expressions c0, c1, ... and, for sequences, time. A row needs its `required` columns: the basket keys and the time.

       PARTITION BY store GROUP BY receipt      p0     k0  c0        part  basket
                                                north  r7  tea       1     0
                                                north  r7  jam       1     0
                                                south  r7  tea       2     1

   A key that is one integer is the basket's number already. Any other needs the table `groups`. With a TARGET,
   `target` is SQL for a basket's one value, and a basket without one is left out. #}

{# The columns that * stands for. It is described, and never run. #}
{% macro star(prefix, source) %}
SELECT {{ prefix }}* FROM {{ source }}
{% endmacro %}

{# The user's own expressions, and the only step that reads their tables. #}
{% macro snapshot(selected, source, where, is_grouped) %}
SELECT
{% if not is_grouped %}
    {{ sql.row_id }} AS k0,
{% endif %}
{% for name, expression in selected.items() %}
    {{ expression }} AS {{ name }}{{ ',' if not loop.last }}
{% endfor %}
FROM {{ source }}
{% if where %}
WHERE {{ where }}
{% endif %}
{% endmacro %}

{# An expression that is NULL for a basket that has no value to predict. #}
{% macro has_target(names, may_be_nan, is_grouped) %}
{% set row %}
CASE WHEN {{ names | join(' IS NOT NULL OR ') }} IS NOT NULL
{{- ' AND %s <> %s' % (names[0], sql.double("'NaN'")) if may_be_nan }} THEN 1 END
{%- endset %}
{{ 'max(%s)' % row if is_grouped else row }}
{% endmacro %}

{# The least and greatest value of `column`, in one basket where they differ. #}
{% macro varying(snapshot, keys, required, column, type) %}
SELECT {{ sql.extreme('min', column, type) }} AS lowest, {{ sql.extreme('max', column, type) }} AS highest
FROM {{ snapshot }}
WHERE {{ required | join(' IS NOT NULL AND ') }} IS NOT NULL
GROUP BY {{ keys | join(', ') }}
HAVING {{ sql.extreme('min', column, type) }} <> {{ sql.extreme('max', column, type) }}
ORDER BY lowest ASC, highest ASC
LIMIT 1
{% endmacro %}

{# One row per basket. Its rowid stands for keys that aren't a single integer. #}
{% macro groups(snapshot, partition_keys, keys, required, target, is_grouped) %}
SELECT {{ (partition_keys + keys) | join(', ') }}{{ ', %s AS target' % target if target }}
FROM {{ snapshot }}
WHERE {{ required | join(' IS NOT NULL AND ') }} IS NOT NULL
{% if is_grouped %}
GROUP BY {{ (partition_keys + keys) | join(', ') }}
{% endif %}
{% endmacro %}

{# One row per partition, with its number of baskets. Without PARTITION BY there is one, part 0. #}
{% macro partitions(snapshot, groups, partition_keys, types, required, target, is_grouped) %}
SELECT
{% if partition_keys %}
    CAST(row_number() OVER (ORDER BY
    {% for key in partition_keys %}
        {{ sql.by_code_point(key, types[key]) }} ASC NULLS LAST{{ ',' if not loop.last }}
    {% endfor %}
    ) AS INTEGER) AS part,
    {{ partition_keys | join(', ') }},
{% else %}
    0 AS part,
{% endif %}
{% if groups %}
    count(*) AS n_total
FROM {{ groups }}
    {% if target %}
WHERE target IS NOT NULL
    {% endif %}
{% else %}
    count({{ 'DISTINCT k0' if is_grouped else '*' }}) AS n_total
FROM {{ snapshot }}
WHERE {{ (required + ([target] if target else [])) | join(' IS NOT NULL AND ') }} IS NOT NULL
{% endif %}
{% if partition_keys %}
GROUP BY {{ partition_keys | join(', ') }}
{% endif %}
{% endmacro %}

{# One row per basket, empty ones too: part, basket, the basket_key that the user knows it by, and any target. #}
{% macro baskets(snapshot, groups, parts, partition_keys, keys, key_names, required, target) %}
{% if groups %}
SELECT
    parts.part,
    grouped.rowid AS basket,
    {{ sql.struct(key_names) if keys | length > 1 else 'k0' }} AS basket_key,
    {% for key in partition_keys + keys + (['target'] if target else []) %}
    grouped.{{ key }}{{ ',' if not loop.last }}
    {% endfor %}
FROM {{ groups }} AS grouped
JOIN {{ parts }} AS parts ON TRUE
    {% for key in partition_keys %}
    AND {{ sql.same('grouped.' ~ key, 'parts.' ~ key) }}
    {% endfor %}
    {% if target %}
WHERE grouped.target IS NOT NULL
    {% endif %}
{% elif target %}
SELECT 0 AS part, CAST(k0 AS BIGINT) AS basket, k0 AS basket_key, {{ target }} AS target
FROM {{ snapshot }}
WHERE {{ target }} IS NOT NULL
{% else %}
SELECT DISTINCT 0 AS part, CAST(k0 AS BIGINT) AS basket, k0 AS basket_key
FROM {{ snapshot }}
WHERE {{ required | join(' IS NOT NULL AND ') }} IS NOT NULL
{% endif %}
{% endmacro %}

{# The source rows that belong to a basket, with their part and basket. `baskets` is given if there are `groups`. #}
{% macro rows(snapshot, baskets, partition_keys, keys, required, target) %}
{% if baskets %}
SELECT baskets.part, baskets.basket, copied.*
FROM {{ snapshot }} AS copied
JOIN {{ baskets }} AS baskets ON TRUE
    {% for key in keys %}
    AND copied.{{ key }} = baskets.{{ key }}
    {% endfor %}
    {% for key in partition_keys %}
    AND {{ sql.same('copied.' ~ key, 'baskets.' ~ key) }}
    {% endfor %}
{% else %}
SELECT 0 AS part, CAST(k0 AS BIGINT) AS basket, copied.*
FROM {{ snapshot }} AS copied
{% endif %}
WHERE copied.{{ required | join(' IS NOT NULL AND copied.') }} IS NOT NULL
{% if target and not baskets %}
    AND {{ target }} IS NOT NULL
{% endif %}
{% endmacro %}

{# How many baskets there are, how many rows have no key, and how many baskets have no target. #}
{% macro totals(snapshot, groups, parts, required, target) %}
SELECT
    coalesce(sum(n_total), 0) AS baskets,
    (SELECT count(*) FROM {{ snapshot }} WHERE {{ required | join(' IS NULL OR ') }} IS NULL) AS keyless,
    {% if target %}
    (SELECT count(*) FROM {{ groups or snapshot }} WHERE {{ 'target' if groups else target }} IS NULL) AS targetless
{% else %}
    0 AS targetless
{% endif %}
FROM {{ parts }}
{% endmacro %}

{# Each basket as one row, for a TARGET that is an aggregate. It has none of the columns that conditions ask for. #}
{% macro target_rows(baskets, absent) %}
SELECT part, basket, target{% for name, type in absent.items() %}, CAST(NULL AS {{ type.sql }}) AS {{ name }}{% endfor %}

FROM {{ baskets }} AS baskets
{% endmacro %}
