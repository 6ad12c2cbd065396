{# Where DuckDB departs from the defaults in queries/expressions.sql. #}

{# --- Numbers. #}
{# Of a number from 0 to 2^32. Unsigned, it shows GROUP BY a range half as wide. #}
{% macro remainder(number, divisor) %}(({{ number }})::UINTEGER % {{ divisor }}::UINTEGER){% endmacro %}

{# --- Lists. #}
{% macro list(value) %}[{{ value }}]{% endmacro %}
{% macro empty_list(type) %}[]::{{ type }}[]{% endmacro %}
{% macro length(list) %}len({{ list }}){% endmacro %}
{% macro picked(list, positions) %}list_select({{ list }}, {{ positions }}){% endmacro %}
{% macro contains(list, value) %}list_contains({{ list }}, {{ value }}){% endmacro %}
{% macro collect(value) %}list({{ value }}){% endmacro %}
{% macro collect_in_order(value, key) %}list({{ value }} ORDER BY {{ key }} ASC){% endmacro %}
{# Searching a short list for each member is three times quicker than hashing them. #}
{% macro distinct(list) -%}
CASE
    WHEN len({{ list }}) > 300 THEN list_distinct({{ list }})
    ELSE list_filter({{ list }}, lambda member, place: list_position({{ list }}, member) = place)
END
{%- endmacro %}

{# --- Numbering rows. #}
{# A BIGINT key for the rows of a numbered table, in as narrow a range as can be. DuckDB's rowids are consecutive,
   but inside a transaction they don't start at 0. #}
{% macro row_key(table) %}{{ '(rowid::UBIGINT %% %d::UBIGINT)::BIGINT' % table.rows if table.rows else 'rowid' }}{% endmacro %}

{# --- Steering the optimiser. #}
{# The columns of a table, as slices that threads can share. One thread scans 122,880 rows at a time, which
   is too coarse when each row fans out. Slices of whole vectors skip each other's rows unread. #}
{% macro spread(table, columns, fan_out=400) %}
{% set slices = [table.rows * fan_out // 25000, 4] | min | int if table.rows and table.rows < 500000 else 1 %}
(
{% for slice in range(slices) if slices > 1 %}
    {{ 'UNION ALL ' if slice }}SELECT {{ columns }} FROM {{ table }} WHERE (rowid{{ ' >> 11' if fan_out <= 5 or table.rows > 30000 }}) % {{ slices }} = {{ slice }}
{% else %}
    SELECT {{ columns }} FROM {{ table }}
{% endfor %}
)
{%- endmacro %}
{# Columns of a table, for a join to hash. The optimiser expects one row from an unnest, so it would hash a
   fan-out instead; this passes for one row too, unless it is too large to hold in memory. If a plain column looks
   up unique integers that span under 2^20, the join indexes an array. #}
{% macro lookup(table) -%}
{% if table.rows is defined and (table.rows or 0) > 2000000 %}
(SELECT {{ varargs | join(', ') }} FROM {{ table }})
{%- else %}
(SELECT unnest(list(struct_pack({{ varargs | join(', ') }})), recursive := true) FROM {{ table }})
{%- endif %}
{% endmacro %}
{# An integer key from 0 to below `stop`, if that is known. Showing the range lets GROUP BY index an array. #}
{% macro dense(key, stop) %}{{ sql.remainder(key, stop) if stop and stop < 2000000 else sql.sparse(key) }}{% endmacro %}
{% macro narrow(number, most) %}({{ number }})::{{ 'USMALLINT' if most < 65536 else 'UINTEGER' }}{% endmacro %}
{% macro bucket(number, width) %}({{ number }} % {{ sql.narrow(width, width) }}){% endmacro %}
{# An integer key of few groups in a wide range. Hiding the range spares GROUP BY a table that spans it. #}
{% macro sparse(key) %}({{ key }} | 0){% endmacro %}
