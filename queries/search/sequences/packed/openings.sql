{# One row per pattern, way to extend it and shelf, with the slots where the added item may be. #}
{% macro ends_to_extend(joins) %}
FROM {{ sql.spread(ends, '*', 3) }} AS ends
JOIN {{ shelves }} AS shelves ON shelves.shelf = ends.shelf
    {% if has_ties %}
WHERE pattern IN (SELECT parent FROM {{ candidates }} AS candidates WHERE joins = {{ joins }})
    {% endif %}
{% endmacro %}
SELECT
{% for word in range(words) %}
    {% if hops %}
        {# A hop moves every field alike, to another word and perhaps some bits up. #}
        {% for hop in hops %}
            {% set from = (word - hop) % words %}
    {{ '| ' if not loop.first }}{{ sql.shift('w%d & hop_%d_%d' % (from, hop, from), (from + hop) // words) }}
        {% endfor %}
        AS w{{ word }},
    {% else %}
    above{% for earlier in range(word) %} | w{{ earlier }}{% endfor %} AS w{{ word }},
    {% endif %}
{% endfor %}
    pattern,
    0 AS joins,
    {{ 'ends.' if hops }}shelf,
    first_item,
    tops
{% if hops %}
{{ ends_to_extend(0) }}
{% else %}
FROM (
    {# Taking 1 from a field changes its bits up to the lowest that is set. The others come after a match. #}
    SELECT marked.*, (marks & (marks - bottoms)) | (~(marks | (marks - bottoms))) AS above
    FROM (
        SELECT ends.*, first_item, tops, bottoms, tops{% for word in range(words) %} | w{{ word }}{% endfor %} AS marks
        {{ ends_to_extend(0) | indent(8) }}
    ) AS marked
) AS passed
{% endif %}
{% if has_ties %}
UNION ALL
SELECT {% for word in range(words) %}w{{ word }}, {% endfor %}pattern, 1 AS joins, ends.shelf, first_item, tops
{{ ends_to_extend(1) }}
{% endif %}
