{# The expressions that differ between engines. Steps call them as sql.name(...).

   These are the defaults: standard SQL where the engines agree on it, and otherwise DuckDB's.
   engines/<dialect>/expressions.sql has those that an engine writes another way. #}

{# --- Numbers. Words are BIGINTs of 63 bits, so that none is negative. #}
{% macro bit(position) %}(1::BIGINT << ({{ position }})){% endmacro %}
{% macro shift(word, places) %}{{ '((%s) << %d)' % (word, places) if places else '(%s)' % word }}{% endmacro %}
{% macro popcount(word) %}bit_count({{ word }})::INTEGER{% endmacro %}
{% macro quotient(dividend, divisor) %}(({{ dividend }}) // {{ divisor }}){% endmacro %}
{# Of a number from 0 to 2^32. #}
{% macro remainder(number, divisor) %}(({{ number }}) % {{ divisor }}){% endmacro %}
{% macro double(number) %}CAST({{ number }} AS DOUBLE){% endmacro %}
{% macro hex(number) %}lower(to_hex({{ number }})){% endmacro %}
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
{% macro label(column) %}{{ sql.text(column) }}{% endmacro %}
{# The fewest digits that give a float back, as in 0.1, 2.0, 1e-05 and 1e+16. #}
{% macro float_text(number) %}CAST({{ number }} AS VARCHAR){% endmacro %}
{% macro characters(text) %}string_split({{ text }}, ''){% endmacro %}
{# Whether a regular expression is found anywhere in a text. #}
{% macro matches(text, pattern) %}regexp_matches({{ text }}, {{ pattern }}){% endmacro %}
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
{# A BIGINT of microseconds as an interval, in days and a time. #}
{% macro duration(microseconds) %}(make_timestamp({{ microseconds }}) - make_timestamp(0)){% endmacro %}
{% macro is_finite_time(time) %}isfinite({{ time }}){% endmacro %}

{# --- Lists. Positions start at 1. #}
{% macro list(value) %}ARRAY[{{ value }}]{% endmacro %}
{% macro empty_list(type) %}ARRAY[]::{{ type }}[]{% endmacro %}
{% set any_empty_list = '[]' %}
{% macro length(list) %}cardinality({{ list }}){% endmacro %}
{% macro element(list, position) %}({{ list }})[{{ position }}]{% endmacro %}
{# The members from position `first` to `last`, which may be none. #}
{% macro slice(list, first, last) %}list_slice({{ list }}, {{ first }}, {{ last }}){% endmacro %}
{# The members at a list of `positions`. #}
{% macro picked(list, positions) %}{{ sql.transform(positions, sql.element(list, 'member')) }}{% endmacro %}
{% macro contains(list, value) %}({{ value }} = ANY({{ list }})){% endmacro %}
{% macro contains_all(list, part) %}list_has_all({{ list }}, {{ part }}){% endmacro %}
{% macro concat(left, right) %}list_concat({{ left }}, {{ right }}){% endmacro %}
{% macro sort(list) %}list_sort({{ list }}, 'ASC'){% endmacro %}
{# The members for which `condition`, which calls each one `member`, is true. #}
{% macro filter(list, condition) %}list_filter({{ list }}, lambda member: {{ condition }}){% endmacro %}
{% macro transform(list, value) %}list_transform({{ list }}, lambda member: {{ value }}){% endmacro %}
{# The positions, ascending, of the members for which `condition` is true. #}
{% macro places(list, condition) -%}
list_where(generate_series(1, len({{ list }})), {{ sql.transform(list, condition) }})
{%- endmacro %}
{% macro bit_or_of(list, value) %}list_bit_or(list_transform({{ list }}, lambda member: {{ value }})){% endmacro %}
{# A list's members as one text. #}
{% macro joined(list, separator) %}list_aggregate({{ list }}, 'string_agg', '{{ separator }}'){% endmacro %}
{# Aggregates into a list. #}
{% macro collect(value) %}array_agg({{ value }}){% endmacro %}
{% macro collect_in_order(value, key) %}array_agg({{ value }} ORDER BY {{ key }} ASC){% endmacro %}
{# A list of integers without its repeats. #}
{% macro distinct(list) %}array_distinct({{ list }}){% endmacro %}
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
{% macro nest_each(list) %}{{ sql.transform(list, '[member]') }}{% endmacro %}
{% macro nested_length(list) %}len({{ list }}){% endmacro %}
{# A relation of `columns`, and each `member` of a list of lists with the `place` of its list. An empty list
   gives one NULL member. The members are of `type`, for an engine whose nested lists don't say. #}
{% macro nested_members(relation, columns, list, type) %}
(
    SELECT {{ columns }}, place, unnest(CASE WHEN len(member) > 0 THEN member ELSE [NULL] END) AS member
    FROM {{ sql.members(relation, columns, list) }} AS elements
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
{# A BIGINT key for the rows of a numbered table, in as narrow a range as can be. #}
{% macro row_key(table) %}rowid{% endmacro %}
{# Numbers the rows of each `key` from 0, with few gaps. There are `rows` in all, and `other` tells them apart. #}
{% macro place_among(key, other, rows) %}row_number() OVER (PARTITION BY {{ key }}) - 1{% endmacro %}

{# --- Steering the optimiser. These change no result. #}
{# The columns of a table whose rows each fan out to about `fan_out`, in a form that threads can share. #}
{% macro spread(table, columns, fan_out=none) %}(SELECT {{ columns }} FROM {{ table }}){% endmacro %}
{# Some columns of a table, for a join to hash. #}
{% macro lookup(table) %}(SELECT {{ varargs | join(', ') }} FROM {{ table }} AS small){% endmacro %}
{# An integer key from 0 to below `stop`, if that is known. #}
{% macro dense(key, stop) %}{{ key }}{% endmacro %}
{# A number from 0 to `most`, in the type that is quickest in lists. #}
{% macro narrow(number, most) %}CAST({{ number }} AS INTEGER){% endmacro %}
{# The remainder of a `narrow` number, as a key. #}
{% macro bucket(number, width) %}({{ number }} % {{ width }}){% endmacro %}
{# An integer key of few groups in a wide range. #}
{% macro sparse(key) %}{{ key }}{% endmacro %}

{# --- Compiled scripts. #}
{# An expression that fails with a message, and one that says whether a value is a list or an enum. #}
{% macro fail(message) %}CAST(error({{ message }}) AS INTEGER){% endmacro %}
{% macro is_list_or_enum(value) %}regexp_matches(typeof({{ value }}), '^ENUM|\]$'){% endmacro %}
