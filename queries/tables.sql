{# Plain operations on whole tables. #}

{# The rows of all the relations, which have the same columns. #}
{% macro stacked(relations, columns='*') %}
{% for relation in relations %}
{{ 'UNION ALL ' if not loop.first }}SELECT {{ columns }} FROM {{ relation }} AS stacked
{% endfor %}
{% endmacro %}

{# The rows of a query on the user's tables, as they are to be stored. columns() describes them. #}
{% macro copied(query, columns) %}
{{ query }}
{% endmacro %}

{# The rows of a table, with a new name for each column. #}
{% macro renamed(table, names) %}
SELECT {% for old, new in names.items() %}{{ old | name }} AS {{ new | name }}{{ ', ' if not loop.last }}{% endfor %}

FROM {{ table }}
{% endmacro %}
