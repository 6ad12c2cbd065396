{# What the planner asks of the data, before any search.

   A feature is a number that each item has, such as its price or whether it is milk. The planner may prune by
   SUM(price) < 12 only once it knows that no price is negative, so it asks how each feature is spread. #}

{# One row per partition to mine, with the least count that a pattern needs in it: part, n_total, min_n. #}
{% macro thresholds(parts, floor, conditions, write) %}
SELECT
    part,
    n_total,
    CAST(least(greatest({{ reachable(floor, write) if floor else 1 }}, 1), n_total + 1) AS BIGINT) AS min_n
FROM {{ parts }} AS patterns
WHERE n_total > 0
{% for condition in conditions %}
    AND ({{ write(condition.tree) }})
{% endfor %}
{% endmacro %}

{# The least n that passes a bound on n or support, be it of all baskets or of one group's. #}
{% macro _least_n(floor, write) %}
    {%- if floor.parts is defined -%}
        {{ 'greatest' if floor.all_hold else 'least' }}(
            {%- for part in floor.parts %}{{ reachable(part, write) }}{{ ', ' if not loop.last }}{% endfor -%}
        )
    {%- elif not floor.is_share -%}
        {{ ('floor(%s) + 1' if floor.strict else 'ceil(%s)') % sql.double(write(floor.value)) }}
    {%- else -%}
        {#- The product may round either way, so the comparison that HAVING makes has the last word. -#}
        {%- set bound = sql.double(write(floor.value)) -%}
        {%- set total = 'nullif(n_total_%s, 0)' % floor.group if floor.group else 'n_total' -%}
        {%- set near = 'floor(%s * %s)' % (bound, total) -%}
        {{ near }} + CASE WHEN {{ near }} / {{ total }} {{ '>' if floor.strict else '>=' }} {{ bound }} THEN 0 ELSE 1 END
    {%- endif -%}
{% endmacro %}
{# No pattern passes a NULL threshold. #}
{% macro reachable(floor, write) %}coalesce({{ _least_n(floor, write) }}, n_total + 1){% endmacro %}

{# One row per item, with the numbers that pruning reasons about. Values of other types become their ranks. #}
{% macro features(features, items, write, as_doubles) %}
SELECT
{% for name, feature in features.items() %}
    {% set value = write(feature.expression) %}
    {% if feature.is_ranked %}
    CASE WHEN ({{ value }}) IS NOT NULL THEN dense_rank() OVER (ORDER BY {{ value }} ASC) END AS {{ name }},
    {% else %}
    {{ sql.double(value) if as_doubles else value }} AS {{ name }},
    {% endif %}
{% endfor %}
    item,
    part,
    n
FROM {{ items }} AS items
{% endmacro %}

{# The `featured` items, with the counts of the `counted` ones. #}
{% macro with_counts(featured, counted, features) %}
SELECT {% for name in features %}featured.{{ name }}, {% endfor %}counted.item, counted.part, counted.n
FROM {{ featured }} AS featured
JOIN {{ counted }} AS counted ON counted.item = featured.item
{% endmacro %}

{# One row per feature: its name, its least and greatest value, and how many are NULL, not finite, or not whole. #}
{% macro spreads(items, features) %}
{% for name in features %}
{{ 'UNION ALL' if not loop.first }}
SELECT
    {{ name | text }},
    min({{ name }}),
    max({{ name }}),
    count(*) - count({{ name }}),
    count(CASE WHEN NOT {{ sql.is_finite(sql.double(name)) }} THEN 1 END),
    count(CASE WHEN {{ name }} <> floor({{ name }}) THEN 1 END)
FROM {{ items }}
{% endfor %}
{% endmacro %}

{# A count at which the average basket keeps about a dozen items, so that patterns stay few. #}
{% macro suggested_count(baskets, items) %}
SELECT coalesce(min(CASE WHEN kept <= 12 * {{ baskets }} THEN n END), max(n), 1)
FROM (SELECT n, sum(n) OVER (ORDER BY n DESC) AS kept FROM {{ items }}) AS running
{% endmacro %}

{# For each attribute, how many items have none. #}
{% macro missing_values(names, items) %}
SELECT {% for name in names %}{{ ', ' if not loop.first }}count(*) - count({{ name }}){% endfor %}

FROM {{ items }}
{% endmacro %}

{# Whether any item's label reads as this text. #}
{% macro is_known(catalog, literal) %}
SELECT count(*) > 0 FROM {{ catalog }} WHERE {{ sql.text('label') }} = {{ literal | text }}
{% endmacro %}

{# A few labels that share the most runs of two letters with this text, to pick a suggestion from. #}
{% macro nearest_labels(catalog, literal) %}
{% set folded = literal.lower()[:60] %}
SELECT label
FROM (SELECT DISTINCT {{ sql.text('label') }} AS label FROM {{ catalog }}) AS labels
ORDER BY
    (0
{% for start in range([folded | length - 1, 1] | max) %}
        + CASE WHEN position({{ folded[start:start + 2] | text }} IN lower(label)) > 0 THEN 2e0 ELSE 0 END
{% endfor %}
    ) / (length(label) + {{ folded | length + 1 }}) DESC,
    label ASC
LIMIT 20
{% endmacro %}
