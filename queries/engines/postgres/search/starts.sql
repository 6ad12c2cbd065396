{# Where PostgreSQL departs from queries/search/starts.sql. #}

{# Each basket takes its address along, for pairs.sql. #}
{% macro shared_out(baskets) %}
SELECT basket, base, codes, ctid AS address FROM {{ baskets }}
{% endmacro %}
