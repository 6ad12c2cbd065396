{# The columns of a catalog that conditions ask about. A plain one has its greatest value too, to compare. #}
{% for name, column in plain.items() %}
    {{ sql.extreme('min', column, types[column]) }} AS {{ name }},
    {{ sql.extreme('max', column, types[column]) }} AS {{ name }}_greatest,
{% endfor %}
{% for name, aggregate in nested.items() %}
    {{ aggregate }} AS {{ name }},
{% endfor %}
