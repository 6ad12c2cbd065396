-- One row per frequent set of k items, counted by a k-way join. Up to pairs every combination is a candidate.
SELECT {% for i in range(1, k + 1) %}line{{ i }}.item AS item{{ i }}, {% endfor %}count(*) AS n
FROM lines AS line1
{%- for i in range(2, k + 1) %}
JOIN lines AS line{{ i }} ON line{{ i }}.basket = line1.basket AND line{{ i }}.item > line{{ i - 1 }}.item
{%- endfor %}
{%- if k > 2 %}
JOIN candidates{{ k }} AS candidate
    ON {% for i in range(1, k + 1) %}candidate.item{{ i }} = line{{ i }}.item{{ ' AND ' if not loop.last }}{% endfor %}
{%- endif %}
GROUP BY {{ range(1, k + 1) | join(', ') }}
HAVING count(*) >= {{ n }}
