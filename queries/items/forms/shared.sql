{# What the templates of item forms share. #}

{# The columns that describe an item, in the order that every mapping has them. #}
{% macro item(label, attribute, value, level=1, lower=none, upper=none) -%}
    {{ label }} AS label,
    {{ attribute }} AS item_attribute,
    {{ value }} AS item_value,
    {{ level }} AS item_level,
    {{ lower or sql.text('NULL') }} AS item_lower,
    {{ upper or sql.text('NULL') }} AS item_upper
{%- endmacro %}

{# The one of these texts that `index` counts to, from 0. #}
{% macro pick(index, texts) -%}
CASE {{ index }}{% for each in texts %} WHEN {{ loop.index0 }} THEN {{ each | text }}{% endfor %} END
{%- endmacro %}

{# Text in double quotes if `condition` holds or it begins with one, so that no two texts come out the same. #}
{% macro quoted_if(condition, text) -%}
CASE WHEN {{ condition }} OR {{ text }} LIKE '"%' THEN '"' || replace({{ text }}, '"', '""') || '"' ELSE {{ text }} END
{%- endmacro %}

{# The text of a number, without zeros that end its fraction. #}
{% macro trimmed(text) -%}
CASE WHEN {{ text }} LIKE '%.%' AND lower({{ text }}) NOT LIKE '%e%' THEN regexp_replace({{ text }}, '[.]?0+$', '') ELSE {{ text }} END
{%- endmacro %}

{# That a mention and a row of its mapping are about the same raw value. #}
{% macro matches(mapping, partitioned) -%}
{% for key in mapping.keys %}
{{ ' AND ' if not loop.first }}{{ sql.same('mapped.' ~ key, 'mentions.' ~ key) if mapping.has_null_keys else 'mapped.%s = mentions.%s' % (key, key) }}
{%- endfor %}
{{ ' AND mapped.part = mentions.part' if partitioned }}
{%- endmacro %}
