-- Sessions and their paths as an analyst would write them: LAG and a running sum, then LEAD and a GROUP BY for each length.
WITH marked AS (
    SELECT *, (seen_at - lag(seen_at) OVER (PARTITION BY visitor ORDER BY seen_at) > {{ gap }}) IS TRUE AS is_new
    FROM records
),
sessions AS (
    SELECT *, count_if(is_new) OVER (PARTITION BY visitor ORDER BY seen_at)::INTEGER AS session FROM marked
),
steps AS MATERIALIZED (
    SELECT visitor, session, page AS page_1{% for step in range(2, longest + 1) %}, lead(page, {{ step - 1 }}) OVER visit AS page_{{ step }}{% endfor %}
    FROM sessions
    WINDOW visit AS (PARTITION BY visitor, session ORDER BY seen_at)
)
{% for length in range(1, longest + 1) %}
{{ 'UNION ALL' if length > 1 }}
SELECT [{% for step in range(1, length + 1) %}[page_{{ step }}]{{ ', ' if not loop.last }}{% endfor %}] AS elements, count(*) AS n
FROM (SELECT DISTINCT visitor, session{% for step in range(1, length + 1) %}, page_{{ step }}{% endfor %} FROM steps WHERE page_{{ length }} IS NOT NULL)
GROUP BY {% for step in range(1, length + 1) %}page_{{ step }}{{ ', ' if not loop.last }}{% endfor %}
HAVING count(*) >= {{ n }}
{% endfor %}
