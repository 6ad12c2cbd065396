{# Grows frequent sequences an item at a time, as GSP does (Srikant and Agrawal). A matcher (ends.sql, packed.sql,
   links.sql) does the counting.

   The new item either starts an element or, if `joins` is 1, joins the last. <a b> and <b c> merge into the candidate
   <a b c>, since the suffix of the first is the parent of the second.

   A level has: pattern (its number), parent, suffix, item, joins, part, size, length, n, steps (see codings/steps.sql),
   the rank of its `rarest` item, and the running aggregates that pruning needs.
   An anchor is an item that the first element must hold. #}
{% import 'search/states.sql' as states %}
{% from 'codings/steps.sql' import JOINS %}

{# The item with a given label, in each partition that has it. #}
{% macro anchors(items, label) %}
SELECT item FROM {{ items }} WHERE item_label IN ({{ label }})
{% endmacro %}

{# One row per frequent item that may be in a result, with its rank by count and what the tests ask about it.
   Items repeat, so any of its partition's may follow a pattern: the tails range over them all. #}
{% macro items(pruning, items, anchor) %}
SELECT
{% for name, aggregate in (pruning.tails.items() if pruning.branch_tests else ()) %}
    {{ aggregate }} OVER (PARTITION BY part) AS {{ name }},
{% endfor %}
{% if anchor %}
    item IN (SELECT item FROM {{ anchor }} AS anchors) AS is_anchor,
{% endif %}
    CAST(row_number() OVER (PARTITION BY part ORDER BY n DESC, item ASC) AS INTEGER) AS rank,
    frequent.*
FROM {{ items }} AS frequent
{% endmacro %}

{# One row per frequent pattern of one item. #}
{% macro singles(pruning, items, anchor) %}
SELECT
    item AS pattern,
    0 AS parent,
    item AS suffix,
    item,
    0 AS joins,
    part,
    1 AS size,
    1 AS length,
    rank AS rarest,
{% for name, state in pruning.states.items() %}
    {{ state.start }} AS {{ name }},
{% endfor %}
{% if anchor %}
    is_anchor AS is_anchored,
{% endif %}
    CAST(n AS BIGINT) AS n,
    {{ sql.list('item') }} AS steps
FROM {{ items }}
{% endmacro %}

{# How many candidates a level can give, how many matches its parents have, and the two together. #}
{% macro workload(level) %}
SELECT
    coalesce(sum(extensions.choices), 0) AS candidates,
    coalesce(sum(parents.n), 0) AS matches,
    coalesce(sum({{ sql.double('parents.n') }} * extensions.choices), 0) AS tries
FROM {{ level.parents }} AS parents
JOIN (SELECT parent, count(*) AS choices FROM {{ level.extensions }} GROUP BY parent) AS extensions
    ON extensions.parent = parents.{{ 'item' if level.is_from_pairs else 'suffix' }}
{% endmacro %}

{# The patterns of a level that one batch extends. #}
{% macro batch(level, batches, batch) %}
SELECT * FROM {{ level.parents }}{{ ' WHERE pattern %% %d = %d' % (batches, batch) if batches > 1 }}
{% endmacro %}

{# One row per pattern that may be frequent: a frequent pattern `a`, the parent, and one more item `b`.
   This is GSP's merge. The suffix of `a`, all but its first item, must be frequent with `b` too. A search that
   doesn't count suffixes goes on from the last item, with the frequent pairs as `extensions`.
   `skip_K` is the pattern that is left without the K-th item before the last. For K up to `skips` it must be frequent. #}
{% macro merged(level, has_tests, pruning, items, anchor, parents, needs_sibling, conflicts, skips_unclosed, skips) %}
{% set from_pairs = level.is_from_pairs %}
SELECT
    a.pattern AS parent,
    extensions.{{ 'item' if from_pairs else 'pattern' }} AS suffix,
    extensions.item,
    extensions.joins,
    a.part,
{% for skip in range(1, skips + 1) %}
    {{ 'siblings' if skip == 1 else 'skip_%d' % skip }}.pattern AS skip_{{ skip }},
{% endfor %}
    greatest(a.rarest, {{ 'b.rank' if from_pairs else 'extensions.rarest' }}) AS rarest,
{% if has_tests %}
    thresholds.n_total,
{% endif %}
    least(a.n, extensions.n) AS n,
    {{ level.size + 1 }} AS size,
    {{ states.of_sequence(pruning, anchor) }}
    a.length + 1 - extensions.joins AS length
FROM {{ parents }} AS a
JOIN {{ level.extensions }} AS extensions ON extensions.parent = a.{{ 'item' if from_pairs else 'suffix' }}
{% if has_tests or level.thresholds.rows != 1 %}
JOIN {{ level.thresholds }} AS thresholds ON thresholds.part = a.part AND least(a.n, extensions.n) >= thresholds.min_n
{% endif %}
{% if from_pairs or pruning.features or pruning.branch_tests or anchor %}
JOIN {{ items }} AS b ON b.item = extensions.item
{% endif %}
{% if needs_sibling %}
{# The candidate without the last item of `a`. #}
LEFT JOIN {{ level.patterns }} AS siblings
    ON siblings.parent = a.parent AND siblings.item = extensions.item AND siblings.joins = a.joins * extensions.joins
{% endif %}
{% for skip in range(2, skips + 1) %}
LEFT JOIN {{ level.patterns }} AS skip_{{ skip }} ON skip_{{ skip }}.parent = a.skip_{{ skip - 1 }}
    AND skip_{{ skip }}.item = extensions.item AND skip_{{ skip }}.joins = extensions.joins
{% endfor %}
{% if conflicts and from_pairs %}
LEFT JOIN {{ conflicts }} AS conflicts ON conflicts.item = a.item AND conflicts.other = extensions.item
{% endif %}
WHERE a.n >= {{ level.least_n }} AND extensions.n >= {{ level.least_n }}
{% if needs_sibling %}
    AND (siblings.n IS NOT NULL OR NOT ({{ needs_sibling }}))
{% endif %}
{% for skip in range(2, skips + 1) %}
    AND skip_{{ skip }}.n IS NOT NULL
{% endfor %}
{% if conflicts and from_pairs %}
    AND (conflicts.item IS NULL OR extensions.joins = 0)
{% endif %}
{% if anchor %}
    AND (a.is_anchored OR extensions.joins = 1)
{% endif %}
{% if skips_unclosed %}
    AND (a.is_complete OR extensions.joins = 1)
{% endif %}
{% endmacro %}

{# One row per pattern to count, with a number that is unique in its level. #}
{% macro candidates(before, pruning, anchor, merged, skips) %}
SELECT
    CAST({{ before }} + row_number() OVER ({{ sql.any_order }}) AS INTEGER) AS pattern,
    parent,
    suffix,
    item,
    joins,
    part,
    rarest,
    size,
{% for skip in range(1, skips + 1) %}
    skip_{{ skip }},
{% endfor %}
{% for name in pruning.states %}
    {{ name }},
{% endfor %}
{% if anchor %}
    is_anchored,
{% endif %}
    length
FROM {{ merged }} AS merged
{% endmacro %}

{# The patterns that have candidates, and so need their ends kept. If asked, once for each of those candidates'
   rarest items. #}
{% macro extended(level, candidates, by_rarest) %}
SELECT pattern, patterns.parent, item, joins{{ ', needed.rarest' if by_rarest }}
FROM {{ level.patterns }} AS patterns
JOIN (SELECT DISTINCT parent{{ ', rarest' if by_rarest }} FROM {{ candidates }}) AS needed ON needed.parent = patterns.pattern
{% endmacro %}

{# One row per candidate of two items, with the count that it has among the pairs. #}
{% macro pair_counts(candidates, level) %}
SELECT candidates.pattern, pairs.n
FROM {{ candidates }} AS candidates
JOIN {{ level.extensions }} AS pairs ON pairs.parent = candidates.parent AND pairs.item = candidates.item
{% endmacro %}

{# One row per candidate that reaches its partition's threshold. #}
{% macro frequent(candidates, counts, level) %}
SELECT
    candidates.*,
    CAST(counts.n AS BIGINT) AS n,
    {{ sql.concat('parents.steps', sql.list('candidates.item + candidates.joins * %d' % JOINS)) }} AS steps
FROM (SELECT * FROM {{ counts }} AS counts WHERE n >= {{ level.least_n }}) AS counts
JOIN {{ candidates }} AS candidates ON candidates.pattern = counts.pattern
JOIN {{ level.patterns }} AS parents ON parents.pattern = candidates.parent
{% if level.thresholds.rows != 1 %}
JOIN {{ level.thresholds }} AS thresholds ON thresholds.part = candidates.part AND counts.n >= thresholds.min_n
{% endif %}
{% endmacro %}

{# The share of the patterns that are as frequent as their parents. #}
{% macro redundant_share(patterns, parents) %}
SELECT avg({{ sql.double('CASE WHEN patterns.n = parents.n THEN 1 ELSE 0 END') }})
FROM {{ patterns }} AS patterns
JOIN {{ parents }} AS parents ON parents.pattern = patterns.parent
{% endmacro %}

{# The patterns of a search that ran backwards in time, with their elements in the right order. #}
{% macro turned(patterns) %}
SELECT part, {{ sql.collect_in_order('member', 'place - element * CAST(size AS BIGINT)') }} AS steps, size, length, n
FROM (
    SELECT
        members.*,
        count(CASE WHEN member < {{ JOINS }} THEN 1 END) OVER (PARTITION BY backwards ORDER BY place ASC) AS element
    FROM {{ sql.members(patterns, 'part, steps AS backwards, size, length, n', 'steps') }} AS members
) AS placed
GROUP BY part, backwards, size, length, n
{% endmacro %}

{# The patterns, each with a key. #}
{% macro keyed(patterns) %}
SELECT row_number() OVER ({{ sql.any_order }}) AS pattern, patterns.*
FROM {{ patterns }} AS patterns
{% endmacro %}

{# The patterns that are still frequent by their new counts. #}
{% macro recounted(patterns, counts, thresholds) %}
SELECT patterns.part, patterns.steps, patterns.size, patterns.length, counts.n
FROM {{ patterns }} AS patterns
JOIN {{ counts }} AS counts ON counts.pattern = patterns.pattern
JOIN {{ thresholds }} AS thresholds ON thresholds.part = patterns.part
WHERE counts.n >= thresholds.min_n
{% endmacro %}
