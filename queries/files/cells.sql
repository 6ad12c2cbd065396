-- A row is a row of the files, with every cell as trimmed text. Repeats of the header are left out,
-- and so are rows with no value, unless they may be baskets.
{% for layout, copies, order in parts %}
SELECT *
FROM (
    SELECT
        {% for index in order %}
        {% if options.nullstr %}
        CASE WHEN trim(c{{ index }}) NOT IN ('', {{ options.nullstr | map("text") | join(", ") }})
            THEN trim(c{{ index }}) END AS c{{ loop.index0 }},
        {% else %}
        nullif(trim(c{{ index }}), '') AS c{{ loop.index0 }},
        {% endif %}
        {% endfor %}
        {% if options.filename %}
        CASE filename
            {% for copy in copies %}
            WHEN {{ copy | text }} THEN {{ originals[copy] | text }}
            {% endfor %}
        END AS filename
        {% endif %}
    FROM read_csv(
        [{{ copies | map("text") | join(", ") }}],
        columns = { {% for index in range(layout.width) %}'c{{ index }}': 'VARCHAR', {% endfor %} },
        auto_detect = false,
        header = false,
        delim = {{ layout.delim | text }},
        quote = {{ layout.quote | text }},
        escape = {{ layout.quote | text }},
        new_line = '\n',
        max_line_size = {{ longest_line }},
        filename = {{ options.filename }},
        hive_partitioning = false
    )
)
{% if keeps_empty %}
WHERE true
{% else %}
WHERE coalesce({% for index in order %}c{{ index }}, {% endfor %}NULL) IS NOT NULL
{% endif %}
{% if layout.header | select | list | length > 1 %}
    AND NOT (
        true
        {% for index in order if layout.header[index] %}
        AND c{{ order.index(index) }} IS NOT DISTINCT FROM {{ layout.header[index] | text }}
        {% endfor %}
    )
{% endif %}
{{ "UNION ALL" if not loop.last }}
{% endfor %}
