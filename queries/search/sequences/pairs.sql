{# The sequences of two items that may be frequent, counted straight from the events.

   Without a max gap, <a b> is in a sequence if its first a comes before its last b. So p q p gives <p q>, <q p> and
   <p p>, each once. #}

{# One row per sequence and item in it, with the slot after its first event and that of its last. #}
{% macro spans(events) %}
SELECT {{ sql.sparse('sequence') }} AS sequence, item, min(earliest) AS earliest, max(slot) AS slot
FROM {{ events }}
GROUP BY {{ sql.sparse('sequence') }}, item
{% endmacro %}

{# One row per pattern of two items that may be frequent, with a count that is at least its n.
   Items that join one element ascend. A pair is one integer, as that is several times faster to group by.
   Comparisons are written as differences, so that they filter an equi-join and don't become a range join. #}
{% macro frequent(stride, least_n, spans, reaches, events, has_ties) %}
{% macro counted(joins) %}
SELECT
    CAST({{ sql.quotient('pair', stride) }} AS INTEGER) AS parent,
    CAST(pair % {{ stride }} AS INTEGER) AS item,
    {{ joins }} AS joins,
    count(*) AS n
FROM (
    SELECT CAST(a.item AS BIGINT) * {{ stride }} + b.item AS pair
{{ caller() -}}
) AS paired
GROUP BY pair
HAVING count(*) >= {{ least_n }}
{% endmacro %}
{% call counted(0) %}
    {% if spans %}
    FROM {{ sql.spread(spans, 'sequence, item, earliest') }} AS a
    JOIN {{ spans }} AS b ON b.sequence = a.sequence
    WHERE b.slot - a.earliest >= 0
    {% else %}
    FROM (SELECT item, {{ sql.series('earliest', 'latest') }} AS slot FROM {{ reaches }} AS reaches) AS a
    JOIN {{ events }} AS b ON b.slot = a.slot
    {% endif %}
{% endcall %}
{% if has_ties %}
UNION ALL
    {% call counted(1) %}
    FROM {{ sql.spread(events, 'slot, item') }} AS a
    JOIN {{ events }} AS b ON b.slot = a.slot
    WHERE b.item - a.item > 0
    {% endcall %}
{% endif %}
{% endmacro %}
