{# The sets that are frequent in some slice. #}
{% for sets in found %}
{{ 'UNION ALL ' if not loop.first }}SELECT items FROM {{ sets }} AS sets
{% endfor %}
