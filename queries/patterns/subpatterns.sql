{# Whether a pattern adds anything to its parts: how far its mean lies beyond those of all its proper sub-patterns.

   The mean is a deviation's target or, in a comparison, the share of the pattern's baskets that are in the test group.
   The empty pattern has the mean of all baskets. Sub-patterns are listed a level at a time, from the longest down, and
   their extremes are handed back up. `steps` is a sorted list of items, or a sequence as in codings/steps.sql.

       All baskets have the mean 10, {a} has 14, {b} has 9 and {a, b} has 15. So {a} improves by 4, {b} by 1, and
       {a, b} by 1. Had it 12, it would improve by -2. #}
{% from 'patterns/significance.sql' import significant %}

{# One row per pattern whose improvement is wanted. #}
{% macro given(patterns, members) %}
SELECT pattern, part, size, {{ members }} AS steps FROM {{ patterns }}
{% endmacro %}

{# The most items in any of them. #}
{% macro longest(given) %}
SELECT coalesce(max(size), 1) FROM {{ given }}
{% endmacro %}

{# One row per pattern of this size that is given, or is part of a `longer` one. #}
{% macro level(given, longer, size) %}
SELECT row_number() OVER ({{ sql.any_order }}) AS pattern, part, steps
FROM (
    SELECT part, steps FROM {{ given }} WHERE size = {{ size }}
{% if longer %}
    UNION
    SELECT part, shorter FROM {{ longer }}
{% endif %}
) AS patterns
{% endmacro %}

{# One row per itemset and item in it, with the `steps` that are left without that item. #}
{% macro subsets(sets) %}
SELECT pattern, {{ sql.filter('steps', 'member <> removed') }} AS steps
FROM (SELECT pattern, steps, {{ sql.unnest('steps') }} AS removed FROM {{ sets }}) AS removals
{% endmacro %}

{# One row per pattern of a level and sub-pattern that is one item `shorter`. #}
{% macro links(level, shorter, contiguous) %}
SELECT patterns.part, patterns.steps, shorter.steps AS shorter
FROM {{ level }} AS patterns
JOIN {{ shorter }} AS shorter ON shorter.pattern = patterns.pattern
{% if contiguous %}
WHERE shorter.is_contiguous
{% endif %}
{% endmacro %}

{# One row per pattern whose mean is needed: pattern, part, steps, and the same list as items_coded. #}
{% macro wanted(given, links) %}
SELECT row_number() OVER ({{ sql.any_order }}) AS pattern, part, steps, steps AS items_coded
FROM (
    SELECT part, steps FROM {{ given }}
{% for level in links %}
    UNION
    SELECT part, shorter FROM {{ level }}
{% endfor %}
) AS patterns
{% endmacro %}

{# One row per such pattern, with its mean. One that occurs nowhere has none. #}
{% macro means(wanted, means) %}
SELECT wanted.steps, means.mean
FROM {{ wanted }} AS wanted
LEFT JOIN {{ means }} AS means ON means.pattern = wanted.pattern
{% endmacro %}

{# One row per pattern of a level, with the lowest and the highest mean of any proper sub-pattern but the empty one. #}
{% macro extremes(links, means, below) %}
SELECT
    links.steps,
    min({{ 'least(means.mean, below.lowest)' if below else 'means.mean' }}) AS lowest,
    max({{ 'greatest(means.mean, below.highest)' if below else 'means.mean' }}) AS highest
FROM {{ links }} AS links
JOIN {{ means }} AS means ON means.steps = links.shorter
{% if below %}
JOIN {{ below }} AS below ON below.steps = links.shorter
{% endif %}
GROUP BY links.steps
{% endmacro %}

{# One row per given pattern. Its improvement is rounded, so that one that equals a threshold meets it. #}
{% macro improvement(given, means, extremes, overall) %}
SELECT pattern, {{ significant('gain', 11) }} AS improvement
FROM (
    SELECT
        given.pattern,
        CASE
            WHEN own.mean > overall.mean THEN own.mean - {{ 'greatest(overall.mean, highest)' if extremes else 'overall.mean' }}
            ELSE {{ 'least(overall.mean, lowest)' if extremes else 'overall.mean' }} - own.mean
        END AS gain
    FROM {{ given }} AS given
    JOIN {{ means }} AS own ON own.steps = given.steps
    JOIN {{ overall }} AS overall ON overall.part = given.part
{% if extremes %}
    LEFT JOIN (
    {% for level in extremes %}
        {{ 'UNION ALL ' if not loop.first }}SELECT * FROM {{ level }}
    {% endfor %}
    ) AS extremes ON extremes.steps = given.steps
{% endif %}
) AS gains
{% endmacro %}
