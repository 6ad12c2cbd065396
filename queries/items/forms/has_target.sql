{# NULL for a basket that has no value to predict. #}
{% set row %}
CASE WHEN {{ names | join(' IS NOT NULL OR ') }} IS NOT NULL
{{- ' AND %s <> %s' % (names[0], sql.double("'NaN'")) if may_be_nan }} THEN 1 END
{%- endset %}
{{ 'max(%s)' % row if is_grouped else row }}
