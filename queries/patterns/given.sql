{# EVALUATE: given patterns get the counts that a search would have given them, and then go on as mined ones do.

   The counting itself is a recount, in search/. A pattern with two sides needs three counts:

       a => b on the baskets ab a a b      {a, b} has n 1, {a} has n 3 and {b} has n 2 #}

{# One row per distinct pattern to count. Its lists together are `items`, or the `steps` of a sequence. #}
{% macro given(coded, lists, is_sequential, max_consequent) %}
{% set has_sides = lists | length > 1 %}
{% set whole = sql.concat(*lists) if has_sides else lists[0] %}
SELECT
    row_number() OVER ({{ sql.any_order }}) AS pattern,
    part,
{% if is_sequential %}
    {{ whole }} AS steps
{% elif has_sides %}
    antecedent,
    consequent,
    {{ sql.sort(whole) }} AS items
{% else %}
    {{ whole }} AS items
{% endif %}
FROM (SELECT DISTINCT part, {{ lists | join(', ') }} FROM {{ coded }} AS coded) AS given
{% if max_consequent %}
WHERE {{ sql.length('consequent') }} <= {{ max_consequent }}
{% endif %}
{% endmacro %}

{# One row per given itemset, with its count. #}
{% macro itemsets(given, counts) %}
SELECT given.part, given.items, CAST({{ sql.length('given.items') }} AS INTEGER) AS size, counts.n
FROM {{ given }} AS given
JOIN {{ counts }} AS counts ON counts.items = given.items
{% endmacro %}

{# The sets that two-sided patterns need counted. #}
{% macro rule_sets(given) %}
SELECT items FROM {{ given }}
UNION ALL
SELECT antecedent FROM {{ given }}
UNION ALL
SELECT consequent FROM {{ given }}
{% endmacro %}

{# One row per given two-sided pattern, with its counts. #}
{% macro rules(given, counts) %}
SELECT
    given.part,
    given.items AS items_coded,
    given.antecedent AS antecedent_coded,
    given.consequent AS consequent_coded,
    CAST({{ sql.length('given.items') }} AS INTEGER) AS size,
    wholes.n,
    antecedents.n AS n_antecedent,
    consequents.n AS n_consequent
FROM {{ given }} AS given
JOIN {{ counts }} AS wholes ON wholes.items = given.items
JOIN {{ counts }} AS antecedents ON antecedents.items = given.antecedent
JOIN {{ counts }} AS consequents ON consequents.items = given.consequent
{% endmacro %}

{# One row per given sequence, with its count. #}
{% macro sequences(given, counts, coding) %}
SELECT
    given.part,
    given.steps,
    CAST({{ sql.length('given.steps') }} AS INTEGER) AS size,
    CAST({{ sql.length(coding.starts('given.steps')) }} AS INTEGER) AS length,
    counts.n
FROM {{ given }} AS given
JOIN {{ counts }} AS counts ON counts.pattern = given.pattern
{% endmacro %}
