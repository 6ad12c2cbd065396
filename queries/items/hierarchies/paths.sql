{# One row per path through the levels, with a label for each. A NULL level has none, and reads NULL in those below.
   A name that could be taken for that, or for two steps, is quoted. #}
{% from 'items/forms/shared.sql' import quoted_if %}
SELECT
    part,
{% for key in keys %}
    {{ key }},
    CASE WHEN {{ key }} IS NOT NULL THEN {{ prefix | text }} || {{ keys[:loop.index] | join("_step || ' > ' || ") }}_step END AS {{ key }}_label,
{% endfor %}
    mentions
FROM (
    SELECT
        part,
{% for key in keys %}
    {% set name = sql.label(key) %}
        {{ key }},
        coalesce({{ quoted_if("%s = 'NULL' OR ' ' || %s || ' ' LIKE '%% > %%'" % (name, name), name) }}, 'NULL') AS {{ key }}_step,
{% endfor %}
        count(*) AS mentions
    FROM {{ mentions }} AS mentions
    GROUP BY part, {{ keys | join(', ') }}
) AS steps
