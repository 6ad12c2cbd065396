{# Frequent sequences as patterns, and the sequential rules that they give.

   `steps` is a sequence in the coding of codings/steps.sql. Its `size` counts items, and its `length` elements. A rule
   is a sequence cut before its last element, so it needs only the counts of the two pieces:

       a -> b -> c has n 3, and a -> b has n 4, so (a -> b) => c has confidence 3/4. #}

{# One row per sequential pattern. #}
{% macro patterns(found, coding) %}
SELECT part, steps AS elements_coded, {{ coding.members('steps') }} AS items_coded, size, length, n
FROM {{ found }} AS found
{% endmacro %}

{# One row per pattern, as the search writes it. #}
{% macro step_lists(patterns) %}
SELECT pattern, elements_coded AS steps FROM {{ patterns }}
{% endmacro %}

{# One row per sequence of several elements, cut before its last. #}
{% macro splits(found, coding, max_consequent=none) %}
SELECT
    part,
    steps,
    size,
    length,
    n,
    antecedent_size,
    {{ sql.slice('steps', 1, 'antecedent_size') }} AS antecedent,
    {{ sql.slice('steps', 'antecedent_size + 1', 'size') }} AS consequent
FROM (
    SELECT found.*, {{ sql.element(coding.starts('steps'), 'length') }} - 1 AS antecedent_size
    FROM {{ found }} AS found
    WHERE length > 1
) AS measured
{% if max_consequent %}
WHERE size - antecedent_size <= {{ max_consequent }}
{% endif %}
{% endmacro %}

{# One row per sequence that is a side of some rule, to be counted if the search hasn't. #}
{% macro sides(splits) %}
SELECT row_number() OVER ({{ sql.any_order }}) AS pattern, steps
FROM (
    SELECT antecedent AS steps FROM {{ splits }}
    UNION
    SELECT consequent AS steps FROM {{ splits }}
) AS sides
{% endmacro %}

{# One row per side, with the number of sequences that hold it. #}
{% macro side_counts(sides, counts) %}
SELECT sides.steps, counts.n
FROM {{ sides }} AS sides
JOIN {{ counts }} AS counts ON counts.pattern = sides.pattern
{% endmacro %}

{# One row per sequential rule, with the counts of its sides. #}
{% macro rules(splits, counts, coding) %}
SELECT
    splits.part,
    splits.steps AS elements_coded,
    {{ coding.members('splits.steps') }} AS items_coded,
    splits.antecedent AS antecedent_coded,
    splits.consequent AS consequent_coded,
    splits.antecedent_size,
    splits.size,
    splits.length,
    splits.n,
    antecedents.n AS n_antecedent,
    consequents.n AS n_consequent
FROM {{ splits }} AS splits
JOIN {{ counts }} AS antecedents ON antecedents.steps = splits.antecedent
JOIN {{ counts }} AS consequents ON consequents.steps = splits.consequent
{% endmacro %}
