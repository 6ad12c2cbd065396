{# The patterns that pass the conditions so far, each with a key for further columns to join on. #}
SELECT patterns.*{{ ', row_number() OVER (%s) AS pattern' % sql.any_order if not has_key }}
{% include 'patterns/scan.sql' %}
