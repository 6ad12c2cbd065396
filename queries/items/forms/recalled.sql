{# Saved values, each in the partition that it was fitted for or, if there were none, in all. #}
SELECT parts.part, {{ 'saved.value' if type.family.name == 'TEXT' else 'CAST(saved.value AS %s)' % type.sql }} AS value
FROM {{ parts }} AS parts
JOIN (VALUES
{% for partition, value in rows %}
    ({% for key in partition %}{{ sql.text('NULL') if key is none else key | text }}, {% endfor %}{{ value | text }}){{ ',' if not loop.last }}
{% else %}
    ({{ sql.text('NULL') }})
{% endfor %}
) AS saved ({{ (keys + ['value']) | join(', ') }}) ON saved.value IS NOT NULL
{% for key in keys %}
    AND {{ sql.same('saved.' ~ key, sql.text('parts.' ~ key)) }}
{% endfor %}
