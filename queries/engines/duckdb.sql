{# What differs between engines, as DuckDB writes it. Templates call these as sql.name(...). #}

{# --- Numbers. Words are BIGINTs of 63 bits, so that none is negative. #}
{% macro bit(position) %}(1::BIGINT << ({{ position }})){% endmacro %}
{% macro shift(word, places) %}{{ '((%s) << %d)' % (word, places) if places else '(%s)' % word }}{% endmacro %}
{% macro popcount(word) %}bit_count({{ word }})::INTEGER{% endmacro %}
{% macro quotient(dividend, divisor) %}(({{ dividend }}) // {{ divisor }}){% endmacro %}
{# Of a number from 0 to 2^32. Unsigned, it shows GROUP BY a range half as wide. #}
{% macro remainder(number, divisor) %}(({{ number }})::UINTEGER % {{ divisor }}::UINTEGER){% endmacro %}
{% macro double(number) %}CAST({{ number }} AS DOUBLE){% endmacro %}
{% macro is_finite(number) %}isfinite({{ number }}){% endmacro %}
{# Forty well-mixed bits. #}
{% macro hash(number) %}(hash({{ number }}) >> 24)::BIGINT{% endmacro %}
{# A relation with one column, `number`, from 0 up to but not including `stop`. #}
{% macro numbers(stop) %}(SELECT range::INTEGER AS number FROM range({{ stop }})){% endmacro %}
{# In a select list, at most once: a row for each integer from `first` to `last`, and none if `last` is less. #}
{% macro series(first, last) %}unnest(generate_series({{ first }}, {{ last }})){% endmacro %}

{# --- The user's values. `type` is a Type. #}
{% macro text(value) %}CAST({{ value }} AS VARCHAR){% endmacro %}
{# A column as the text of a label, with floats as `float_text` writes them. #}
{% macro label(column) %}{{ text(column) }}{% endmacro %}
{# The fewest digits that give a float back, as in 0.1, 2.0, 1e-05 and 1e+16. #}
{% macro float_text(number) %}CAST({{ number }} AS VARCHAR){% endmacro %}
{% macro same(left, right) %}{{ left }} IS NOT DISTINCT FROM {{ right }}{% endmacro %}
{# A sort key that orders text by code point, whatever the collation. #}
{% macro by_code_point(value, type) %}
{{ 'encode(%s)' % value if type.family.name == 'TEXT' else value }}
{%- endmacro %}
{# The aggregate min or max, of any type. #}
{% macro extreme(function, value, type) %}{{ function }}({{ value }}){% endmacro %}
{% macro struct(fields) %}
struct_pack({% for name, value in fields.items() %}{{ name | name }} := {{ value }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}
{# A date, time or timestamp in microseconds, whatever the time zone. TIMESTAMP_NS is in nanoseconds. #}
{% macro since_epoch(time, type) %}{{ 'epoch_ns' if type.sql == 'TIMESTAMP_NS' else 'epoch_us' }}({{ time }}){% endmacro %}
{# The date, time or timestamp of which this BIGINT is the `since_epoch`. #}
{% macro at_epoch(ticks, type) %}
{% set made = {'TIMESTAMP_NS': 'make_timestamp_ns', 'TIMESTAMP WITH TIME ZONE': 'make_timestamptz'} %}
CAST({{ made.get(type.sql, 'make_timestamp') }}({{ ticks }}) AS {{ type.sql }})
{%- endmacro %}
{% macro is_finite_time(time) %}isfinite({{ time }}){% endmacro %}

{# --- Lists. Positions start at 1. #}
{% macro list(value) %}[{{ value }}]{% endmacro %}
{% macro empty_list(type) %}[]::{{ type }}[]{% endmacro %}
{% set any_empty_list = '[]' %}
{% macro length(list) %}len({{ list }}){% endmacro %}
{% macro element(list, position) %}({{ list }})[{{ position }}]{% endmacro %}
{# The members from position `first` to `last`, which may be none. #}
{% macro slice(list, first, last) %}list_slice({{ list }}, {{ first }}, {{ last }}){% endmacro %}
{% macro contains(list, value) %}list_contains({{ list }}, {{ value }}){% endmacro %}
{% macro contains_all(list, part) %}list_has_all({{ list }}, {{ part }}){% endmacro %}
{% macro concat(left, right) %}list_concat({{ left }}, {{ right }}){% endmacro %}
{% macro sort(list) %}list_sort({{ list }}, 'ASC'){% endmacro %}
{# The members for which `condition`, which calls each one `member`, is true. #}
{% macro filter(list, condition) %}list_filter({{ list }}, lambda member: {{ condition }}){% endmacro %}
{% macro transform(list, value) %}list_transform({{ list }}, lambda member: {{ value }}){% endmacro %}
{# The positions, ascending, of the members for which `condition` is true. #}
{% macro places(list, condition) -%}
list_where(generate_series(1, len({{ list }})), {{ transform(list, condition) }})
{%- endmacro %}
{% macro bit_or_of(list, value) %}list_bit_or(list_transform({{ list }}, lambda member: {{ value }})){% endmacro %}
{# A list's members as one text. #}
{% macro joined(list, separator) %}list_aggregate({{ list }}, 'string_agg', '{{ separator }}'){% endmacro %}
{# Aggregates into a list. #}
{% macro collect(value) %}list({{ value }}){% endmacro %}
{% macro collect_in_order(value, key) %}list({{ value }} ORDER BY {{ key }} ASC){% endmacro %}
{# In a select list, at most once: a row for each member. #}
{% macro unnest(list) %}unnest({{ list }}){% endmacro %}
{# A relation of `columns`, and each `member` of a list with its `place`. #}
{% macro members(relation, columns, list) %}
(SELECT {{ columns }}, unnest({{ list }}) AS member, generate_subscripts({{ list }}, 1) AS place FROM {{ relation }} AS listed)
{%- endmacro %}

{# --- Lists of lists. #}
{# A list of the user's values, cut into lists that begin at the positions `starts`. #}
{% macro nest(list, starts) -%}
list_transform([{'flat': {{ list }}, 'starts': {{ starts }}}], lambda whole: list_transform(
    whole.starts, lambda start, nth: whole.flat[start : coalesce(whole.starts[nth + 1] - 1, -1)]
))[1]
{%- endmacro %}
{# The same, with each value in a list of its own. #}
{% macro nest_each(list) %}{{ transform(list, '[member]') }}{% endmacro %}
{% macro nested_length(list) %}len({{ list }}){% endmacro %}
{# A relation of `columns`, and each `member` of a list of lists with the `place` of its list. An empty list
   gives one NULL member. The members are of `type`, for an engine whose nested lists don't say. #}
{% macro nested_members(relation, columns, list, type) %}
(
    SELECT {{ columns }}, place, unnest(CASE WHEN len(member) > 0 THEN member ELSE [NULL] END) AS member
    FROM {{ members(relation, columns, list) }} AS elements
)
{%- endmacro %}

{# --- Labels. #}
{# The labels of a list of item numbers. A query that decodes must join what `labels` gives. #}
{% macro labels(items) %}(SELECT list(item_label ORDER BY item ASC) AS all_labels FROM {{ items }}){% endmacro %}
{% macro decode(list, items) %}list_select(all_labels, {{ list }}){% endmacro %}

{# --- Numbering rows. #}
{# The window of a row_number() whose order doesn't matter. #}
{% set any_order = '' %}
{# A different BIGINT for each row. #}
{% set row_id = 'row_number() OVER ()' %}
{# A BIGINT key for the rows of a numbered table, in as narrow a range as can be. DuckDB's rowids are consecutive,
   but inside a transaction they don't start at 0. #}
{% macro row_key(table) %}{{ '(rowid::UBIGINT %% %d::UBIGINT)::BIGINT' % table.rows if table.rows else 'rowid' }}{% endmacro %}
{# Numbers the rows of each `key` from 0, with few gaps. There are `rows` in all, and `other` tells them apart. #}
{% macro place_among(key, other, rows) %}row_number() OVER (PARTITION BY {{ key }}) - 1{% endmacro %}

{# --- Steering the optimiser. These change no result. #}
{# The columns of a table, as slices that threads can share. One thread scans 122,880 rows at a time, which
   is too coarse when each row fans out. #}
{% macro spread(table, columns, fan_out=400) %}
{% set slices = [table.rows * fan_out // 25000, 4] | min | int if table.rows and table.rows < 500000 else 1 %}
(
{% for slice in range(slices) if slices > 1 %}
    {{ 'UNION ALL ' if slice }}SELECT {{ columns }} FROM {{ table }} WHERE rowid % {{ slices }} = {{ slice }}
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
{% macro dense(key, stop) %}{{ remainder(key, stop) if stop and stop < 2000000 else sparse(key) }}{% endmacro %}
{# An integer key of few groups in a wide range. Hiding the range spares GROUP BY a table that spans it. #}
{% macro sparse(key) %}({{ key }} | 0){% endmacro %}
