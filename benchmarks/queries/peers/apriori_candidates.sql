-- One row per candidate of k items: two frequent sets with a common prefix, whose other subsets are frequent.
SELECT {% for i in range(1, k) %}a.item{{ i }}, {% endfor %}b.item{{ k - 1 }} AS item{{ k }}
FROM frequent{{ k - 1 }} AS a
JOIN frequent{{ k - 1 }} AS b
    ON {% for i in range(1, k - 1) %}a.item{{ i }} = b.item{{ i }} AND {% endfor %}a.item{{ k - 1 }} < b.item{{ k - 1 }}
{%- for dropped in range(1, k - 1) %}
JOIN frequent{{ k - 1 }} AS subset{{ dropped }}
    ON subset{{ dropped }}.item{{ k - 1 }} = b.item{{ k - 1 }}
    {%- for i in range(1, k) if i != dropped %}
    AND subset{{ dropped }}.item{{ loop.index }} = a.item{{ i }}
    {%- endfor %}
{%- endfor %}
