{# RECOMMEND: the best items that each basket lacks.

   An offer is a rule and one item of its consequent. Offers are numbered from the best, and a basket's picks are the
   best offers, one for each item, whose antecedent it holds and whose item it doesn't.

       offers   1  a => b       the basket ab      1 gives nothing, as it has b
                2  b => c                          2 gives c, at rank 1
                3  a => c                          3 gives nothing, as 2 gave c
                4  a => d                          4 gives d, at rank 2

   The offers are tried in waves, best first. Large baskets would match most of the rules, but the first waves fill
   them, and the weak rules then meet only the small baskets that still have room. #}
{% from 'codings/steps.sql' import members %}

{# A choice is an offer and its item as one sortable number. This is above every item. #}
{% set STRIDE = 2 ** 31 %}

{# One row per rule that passes HAVING and item of its consequent. `standing` ranks them within a partition,
   and `offer` does so over all partitions, which take turns. #}
{% macro offers(coded, rows, items, parts, keys, carried, conditions, order, is_partitioned) %}
SELECT *, {{ 'row_number() OVER (ORDER BY standing ASC, part ASC)' if is_partitioned else 'standing' }} AS offer
FROM (
    SELECT
        patterns.*,
        row_number() OVER (
            PARTITION BY part
            ORDER BY
                {{ order | join(', ') }},
                {{ sql.length('antecedent') }} + {{ sql.length('consequent') }} ASC,
                antecedent ASC,
                consequent ASC,
                item ASC
        ) AS standing
    FROM (
        SELECT
{% for column in carried %}
            saved.{{ column }},
{% endfor %}
{% for key in keys %}
            parts.{{ key }},
{% endfor %}
            rules.*,
            items.item_label
        FROM (SELECT coded.*, {{ sql.unnest(members('consequent')) }} AS item FROM {{ coded }} AS coded) AS rules
        JOIN {{ rows }} AS saved ON saved.rowid = rules.saved
        JOIN {{ items }} AS items ON items.item = rules.item
        JOIN {{ parts }} AS parts ON parts.part = rules.part
    ) AS patterns
{% for condition in conditions %}
    {{ 'WHERE' if loop.first else '    AND' }} ({{ condition }})
{% endfor %}
) AS ranked
{% endmacro %}

{# One row per basket that still has room, with how many items it has been given. #}
{% macro open_baskets(occurrences, picks, count) %}
SELECT held.basket, {{ 'coalesce(given.picked, 0)' if picks else 0 }} AS picked
FROM (SELECT DISTINCT basket FROM {{ occurrences }}) AS held
{% if picks %}
LEFT JOIN (
    SELECT basket, max(rank) AS picked
    FROM {{ picks }} AS picks
    GROUP BY basket
) AS given ON given.basket = held.basket
WHERE coalesce(given.picked, 0) < {{ count }}
{% endif %}
{% endmacro %}

{# The occurrences in the baskets that still have room. #}
{% macro open_occurrences(occurrences, baskets) %}
SELECT basket, item FROM {{ occurrences }} WHERE basket IN (SELECT basket FROM {{ baskets }})
{% endmacro %}

{# One row per antecedent with offers in this wave. `choices` has its best offer of each item, best first. #}
{% macro wave(offers, first, last) %}
SELECT
    row_number() OVER ({{ sql.any_order }}) AS pattern,
    antecedent AS items,
    {{ sql.sort(sql.collect('choice')) }} AS choices
FROM (
    SELECT antecedent, CAST(min(offer) AS BIGINT) * {{ STRIDE }} + item AS choice
    FROM {{ offers }}
    WHERE offer > {{ first }}{{ ' AND offer <= %d' % last if last }}
    GROUP BY antecedent, item
) AS best
GROUP BY antecedent
{% endmacro %}

{# One row per basket and item that this wave gives it: basket, rank, item, offer. `supporting` has the baskets of
   each antecedent. A basket passes over only the items that it holds or has been given, which bounds how far down
   an antecedent's choices it can need to go. #}
{% macro picks(wave, supporting, baskets, occurrences, earlier, count) %}
WITH offered AS (
    SELECT
        supporting.basket,
        {{ sql.unnest(sql.slice('wave.choices', 1, 'basket_size - %s + %d' % (sql.length('wave.items'), count))) }}
            AS choice
    FROM {{ supporting }} AS supporting
    JOIN {{ wave }} AS wave ON wave.pattern = supporting.pattern
),
best AS (
    SELECT basket, CAST(choice & {{ STRIDE - 1 }} AS INTEGER) AS item, min(choice) AS choice
    FROM offered
    GROUP BY 1, 2
),
ranked AS (
    SELECT best.*, row_number() OVER (PARTITION BY best.basket ORDER BY choice ASC) AS wave_rank
    FROM best
    WHERE TRUE
{% for had in [occurrences] + earlier %}
        AND NOT EXISTS (SELECT 1 FROM {{ had }} AS had WHERE had.basket = best.basket AND had.item = best.item)
{% endfor %}
)
SELECT
    ranked.basket,
    CAST(baskets.picked + wave_rank AS INTEGER) AS rank,
    item,
    {{ sql.quotient('choice', STRIDE) }} AS offer
FROM ranked
JOIN {{ baskets }} AS baskets ON baskets.basket = ranked.basket
WHERE baskets.picked + wave_rank <= {{ count }}
{% endmacro %}

{# One row per basket and recommended item, in the order of the keys. `key_types` has those of a basket's keys. #}
{% macro result(picks, offers, baskets, key_types, outputs, limit) %}
{% set order %}
    {%- for key, type in key_types.items() %}{{ sql.by_code_point('patterns.' ~ key, type) }} ASC, {% endfor -%}
    patterns.rank ASC
{%- endset %}
{% set picked %}
(
    SELECT offers.*, picks.rank{% for key in key_types %}, baskets.{{ key }}{% endfor %}

    FROM {{ picks }} AS picks
    JOIN {{ offers }} AS offers ON offers.offer = picks.offer
    JOIN {{ baskets }} AS baskets ON baskets.basket = picks.basket
)
{%- endset %}
SELECT
{% for name, value in outputs %}
    {{ value }} AS {{ name | name }}{{ ',' if not loop.last }}
{% endfor %}
{% if limit is none %}
FROM {{ picked }} AS patterns
{% else %}
FROM (SELECT *, row_number() OVER (PARTITION BY part ORDER BY {{ order }}) AS line FROM {{ picked }} AS patterns) AS patterns
WHERE line <= {{ limit }}
{% endif %}
ORDER BY patterns.part ASC, {{ order }}
{% endmacro %}
