{# What a rule's ancestor rules predict of it, and whether they explain it (Srikant and Agrawal, 1995).

   An ancestor rule has some of the rule's items replaced by their ancestors. It predicts the rule's count by the
   `share` that each item has of its ancestor's baskets. The nearest is the one whose prediction errs least.

       milk => bread has n 80, and a quarter of milk's baskets hold skim. So skim => bread is expected to have n 20. #}

{# One row per item and what may stand for it in an ancestor rule, itself included: the item's share of that one's
   baskets, and that one's own ancestors. #}
{% macro choices(items, ancestors) %}
SELECT
    pairs.item,
    pairs.other,
    CASE WHEN pairs.item = pairs.other THEN 1 ELSE {{ sql.double('items.n') }} / nullif(others.n, 0) END AS share,
    coalesce(lineages.above, {{ sql.empty_list('INTEGER') }}) AS above
FROM (
    SELECT item, other FROM {{ ancestors }} AS ancestors
    UNION ALL
    SELECT item, item AS other FROM {{ items }}
) AS pairs
JOIN {{ items }} AS items ON items.item = pairs.item
JOIN {{ items }} AS others ON others.item = pairs.other
LEFT JOIN (
    SELECT item, {{ sql.collect('other') }} AS above FROM {{ ancestors }} AS ancestors GROUP BY item
) AS lineages ON lineages.item = pairs.other
{% endmacro %}

{# One row per rule, with its antecedent's items and then its consequent's in one list. #}
{% macro rules(patterns, coding) %}
{% set antecedent = coding.members('antecedent_coded') %}
SELECT
    pattern,
    {{ sql.concat(antecedent, coding.members('consequent_coded')) }} AS items,
    CAST({{ sql.length(antecedent) }} AS INTEGER) AS split,
    size,
    n,
    n_antecedent,
    n_total
FROM {{ patterns }}
{% endmacro %}

{# One row: the most items in a rule, and the number of ancestor rules, legal or not. #}
{% macro extent(rules, choices) %}
SELECT coalesce(max(size), 1) AS size, coalesce(sum(ways - 1), 0) AS volume
FROM (
    SELECT count(*) AS size, round(exp(sum(ln(options.ways)))) AS ways
    FROM {{ sql.members(rules, 'pattern', 'items') }} AS members
    JOIN (SELECT item, {{ sql.double('count(*)') }} AS ways FROM {{ choices }} GROUP BY item) AS options
        ON options.item = members.member
    GROUP BY members.pattern
) AS counted
{% endmacro %}

{# One row per rule and legal way to keep or replace its items up to `position`, with the products of their shares.
   `shorter` has those up to the position before. #}
{% macro variants(rules, choices, shorter, position, most_replaced) %}
{% set is_replaced = 'CASE WHEN choices.other = choices.item THEN 0 ELSE 1 END' %}
SELECT
    rules.pattern,
{% if shorter %}
    {{ sql.concat('shorter.chosen', sql.list('choices.other')) }} AS chosen,
    {{ sql.concat('shorter.above', 'choices.above') }} AS above,
    shorter.replaced + {{ is_replaced }} AS replaced,
    shorter.share * choices.share AS share,
    shorter.consequent_share * CASE WHEN rules.split < {{ position }} THEN choices.share ELSE 1 END AS consequent_share
{% else %}
    {{ sql.list('choices.other') }} AS chosen,
    choices.above,
    {{ is_replaced }} AS replaced,
    choices.share,
    {{ sql.double(1) }} AS consequent_share
{% endif %}
FROM (SELECT pattern, split, {{ sql.element('items', position) }} AS item FROM {{ rules }} WHERE size >= {{ position }}) AS rules
JOIN {{ choices }} AS choices ON choices.item = rules.item
{% if shorter %}
JOIN {{ shorter }} AS shorter ON shorter.pattern = rules.pattern
WHERE shorter.replaced + {{ is_replaced }} <= {{ most_replaced }}
    AND NOT {{ sql.contains('shorter.chosen', 'choices.other') }}
    AND NOT {{ sql.contains('shorter.above', 'choices.other') }}
    AND {{ sql.length(sql.filter('shorter.chosen', sql.contains('choices.above', 'member'))) }} = 0
UNION ALL
SELECT shorter.*
FROM {{ shorter }} AS shorter
JOIN {{ rules }} AS rules ON rules.pattern = shorter.pattern
WHERE rules.size < {{ position }}
{% endif %}
{% endmacro %}

{# One row per rule and ancestor rule of it. #}
{% macro ancestor_rules(variants, rules) %}
SELECT
    variants.pattern,
    {{ sql.sort('variants.chosen') }} AS items,
    {{ sql.sort(sql.slice('variants.chosen', 1, 'rules.split')) }} AS antecedent,
    variants.share,
    variants.consequent_share
FROM {{ variants }} AS variants
JOIN {{ rules }} AS rules ON rules.pattern = variants.pattern
WHERE variants.replaced > 0
{% endmacro %}

{# The sets that ancestor rules need counted. #}
{% macro sets_to_count(ancestor_rules) %}
SELECT items FROM {{ ancestor_rules }}
UNION ALL
SELECT antecedent AS items FROM {{ ancestor_rules }}
{% endmacro %}

{# One row per rule that has an ancestor rule: what the nearest one predicts, and the greater of its two errors, each
   as a share of what was expected. #}
{% macro nearest(ancestor_rules, counts, rules) %}
WITH predicted AS (
    SELECT
        general.pattern,
        whole.n * general.share AS expected_n,
        whole.n * general.consequent_share / nullif(antecedents.n, 0) AS expected_confidence
    FROM {{ ancestor_rules }} AS general
    JOIN {{ counts }} AS whole ON whole.items = general.items
    JOIN {{ counts }} AS antecedents ON antecedents.items = general.antecedent
), compared AS (
    SELECT
        rules.pattern,
        predicted.expected_n / nullif(rules.n_total, 0) AS expected_support,
        predicted.expected_confidence,
        greatest(
            abs(rules.n / nullif(predicted.expected_n, 0) - 1),
            abs(rules.n / nullif(rules.n_antecedent * predicted.expected_confidence, 0) - 1)
        ) AS error
    FROM predicted
    JOIN {{ rules }} AS rules ON rules.pattern = predicted.pattern
)
SELECT pattern, expected_support, expected_confidence, error
FROM (
    SELECT *, row_number() OVER (
        PARTITION BY pattern ORDER BY error ASC NULLS LAST, expected_support ASC NULLS LAST, expected_confidence ASC NULLS LAST
    ) AS error_rank
    FROM compared
) AS ranked
WHERE error_rank = 1
{% endmacro %}

{# The rules that no ancestor rule has explained so far. #}
{% macro unexplained(rules, nearest, tolerance) %}
SELECT *
FROM {{ rules }} AS rules
WHERE NOT EXISTS (
    SELECT 1 FROM {{ nearest }} AS nearest WHERE nearest.pattern = rules.pattern AND nearest.error <= {{ '%.17e' % tolerance }}
)
{% endmacro %}

{# One row per rule, from the `nearest` of each pass. One without an ancestor rule isn't explained, and nothing is
   expected of it. #}
{% macro verdicts(patterns, nearest, tolerances) %}
{% set latest = 'pass%d' % nearest | length %}
SELECT
    patterns.pattern,
{% for name, tolerance in tolerances.items() %}
    coalesce(FALSE{% for _ in nearest %} OR pass{{ loop.index }}.error <= {{ '%.17e' % tolerance }}{% endfor %}, FALSE) AS {{ name }},
{% endfor %}
    {{ latest ~ '.expected_support' if nearest else sql.double('NULL') }} AS expected_support,
    {{ latest ~ '.expected_confidence' if nearest else sql.double('NULL') }} AS expected_confidence
FROM {{ patterns }} AS patterns
{% for found in nearest %}
LEFT JOIN {{ found }} AS pass{{ loop.index }} ON pass{{ loop.index }}.pattern = patterns.pattern
{% endfor %}
{% endmacro %}
