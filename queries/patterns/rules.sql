{# Rules from frequent sets, by counts alone (Agrawal and Srikant, 1994).

   A split divides a set into an antecedent and a consequent. The first level moves one item to the consequent. Each
   later one moves one more in the rules that were confident enough, since confidence only falls.

       From ab*3 a b:   {a, b} has n 3 and {a} has n 4, so a => b has confidence 3/4. #}

{# One row per frequent set, stored because every level reads them. #}
{% macro sets(found, by_group) %}
SELECT part, items, size, n{{ ', n_test' if by_group }} FROM {{ found }} AS sets
{% endmacro %}

{# One row per item that may be in a consequent. #}
{% macro consequents(items, tests) %}
SELECT item, n
FROM {{ items }}
{% for test in tests %}
{{ 'WHERE' if loop.first else '    AND' }} coalesce({{ test }}, TRUE)
{% endfor %}
{% endmacro %}

{# A random sample of the rows, each with one chance in `one_in`. #}
{% macro sample(rows, one_in) %}
SELECT * FROM (SELECT listed.*, {{ sql.row_id }} AS lot FROM {{ rows }} AS listed) AS numbered WHERE {{ sql.hash('lot') }} % {{ one_in }} = 0
{% endmacro %}

{# One row per way to move one more item to the consequent, in `parents` that are sets or `are_rules` already.
   Items move in rising order, so no split is met twice. #}
{% macro splits(parents, are_rules, consequents, coding, by_group) %}
{% set movable = 'antecedent' if are_rules else 'items' %}
SELECT
    part,
    items,
    size,
    movers.n,{{ ' movers.n_test,' if by_group }}
    moved,
    consequents.n AS n_moved,
    {{ coding.without(movable, 'moved') }} AS antecedent,
    {{ coding.union('consequent', coding.single('moved')) if are_rules else coding.single('moved') }} AS consequent
FROM (
    SELECT
        part, items, size, n{{ ', n_test' if by_group }}, {{ 'antecedent, consequent, last_moved, ' if are_rules }}
        {{ sql.unnest(coding.members(movable)) }} AS moved
    FROM {{ sql.spread(parents, '*') }} AS sets
    WHERE {{ coding.size(movable) }} > 1
) AS movers
JOIN {{ consequents }} AS consequents ON consequents.item = movers.moved
{% if are_rules %}
WHERE moved > last_moved
{% endif %}
{% endmacro %}

{# One row per side, as a list to recount, where a condition let the search skip it. #}
{% macro uncounted_sides(splits, coding, with_consequents) %}
SELECT {{ coding.members('antecedent') }} AS items FROM {{ splits }} AS splits
{% if with_consequents %}
UNION ALL
SELECT {{ coding.members('consequent') }} AS items FROM {{ splits }} AS splits
{% endif %}
{% endmacro %}

{# One row per recounted side, in the coding of the search. #}
{% macro recoded_counts(counts, coding) %}
SELECT {{ coding.from_list('items') }} AS items, n FROM {{ counts }}
{% endmacro %}

{# One row per split that is confident enough, with the counts of its sides. Stopping at `most` only lets max_patterns
   refuse an explosion early. #}
{% macro confident_splits(splits, counts, has_long_consequents, min_confidence, most, by_group) %}
SELECT
    splits.part,
    splits.items,
    splits.size,
    splits.antecedent,
    splits.consequent,
    splits.moved AS last_moved,
    splits.n,
    antecedents.n AS n_antecedent,
{% if by_group %}
    splits.n_test,
    antecedents.n_test AS n_antecedent_test,
{% endif %}
    {{ 'consequents.n' if has_long_consequents else 'splits.n_moved' }} AS n_consequent
FROM {{ splits }} AS splits
JOIN {{ counts }} AS antecedents ON antecedents.items = splits.antecedent
{% if has_long_consequents %}
JOIN {{ counts }} AS consequents ON consequents.items = splits.consequent
{% endif %}
{% if min_confidence %}
WHERE splits.n >= {{ '%.17e' % (min_confidence * 0.999999) }} * antecedents.n
{% endif %}
{% if most %}
LIMIT {{ most }}
{% endif %}
{% endmacro %}

{# One row per rule of any level. #}
{% macro patterns(levels, by_group) %}
{% for rules in levels %}
{{ 'UNION ALL' if not loop.first }}
SELECT
    part,
    items AS items_coded,
    antecedent AS antecedent_coded,
    consequent AS consequent_coded,
    size,
    n,
    n_antecedent,
{% if by_group %}
    n_test,
    n_antecedent_test,
{% endif %}
    n_consequent
FROM {{ rules }}
{% endfor %}
{% endmacro %}
