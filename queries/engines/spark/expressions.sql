{# Where Spark departs from the defaults in queries/expressions.sql. #}

{# --- Numbers. #}
{% macro bit(position) %}shiftleft(1L, CAST({{ position }} AS INT)){% endmacro %}
{% macro shift(word, places) %}{{ 'shiftleft(%s, %d)' % (word, places) if places else '(%s)' % word }}{% endmacro %}
{% macro popcount(word) %}bit_count({{ word }}){% endmacro %}
{% macro quotient(dividend, divisor) %}(({{ dividend }}) DIV {{ divisor }}){% endmacro %}
{% macro hex(number) %}lower(hex({{ number }})){% endmacro %}
{% macro is_finite(number) %}(abs({{ number }}) < double('Infinity')){% endmacro %}
{% macro hash(number) %}shiftrightunsigned(xxhash64(CAST({{ number }} AS BIGINT)), 24){% endmacro %}
{% macro numbers(stop) %}(SELECT CAST(id AS INT) AS number FROM range({{ stop }})){% endmacro %}
{% macro series(first, last) %}explode(CASE WHEN {{ first }} <= {{ last }} THEN sequence({{ first }}, {{ last }}) END){% endmacro %}

{# --- The user's values. #}
{% macro text(value) %}CAST({{ value }} AS STRING){% endmacro %}
{# Spark prints a TIMESTAMP without its offset, which would be another instant in another session. #}
{% macro label(column) -%}
CASE
    WHEN typeof({{ column }}) IN ('float', 'double') THEN {{ sql.float_text('try_cast(%s AS DOUBLE)' % sql.text(column)) }}
    WHEN typeof({{ column }}) = 'timestamp'
        THEN {{ sql.text(column) }} || regexp_replace(date_format(try_cast({{ sql.text(column) }} AS TIMESTAMP), 'xxx'), ':00$', '')
    ELSE {{ sql.text(column) }}
END
{%- endmacro %}
{# Spark writes 1.0E-5, and turns to an exponent below 1e-3 and from 1e7. #}
{% macro float_text(number) -%}
CASE
    WHEN abs({{ number }}) >= 1e-4 AND abs({{ number }}) < 1e16
        THEN regexp_replace(CAST(CAST({{ sql.text(number) }} AS DECIMAL(38, 21)) AS STRING), '([.][0-9]+?)0*$', '$1')
    ELSE lower(regexp_replace(regexp_replace(regexp_replace(
        replace({{ sql.text(number) }}, 'Infinity', 'inf'), '([.]0)?E', 'E+'), 'E[+]-', 'E-'), 'E-([0-9])$', 'E-0$1'))
END
{%- endmacro %}
{% macro characters(text) %}split({{ text }}, ''){% endmacro %}
{% macro matches(text, pattern) %}regexp_like({{ text }}, {{ pattern }}){% endmacro %}
{% macro same(left, right) %}{{ left }} <=> {{ right }}{% endmacro %}
{% macro by_code_point(value, type) %}{{ 'CAST(%s AS BINARY)' % value if type.family.name == 'TEXT' else value }}{% endmacro %}
{% macro struct(fields) -%}
named_struct({% for name, value in fields.items() %}{{ name | text }}, {{ value }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}
{% macro since_epoch(time, type) %}
    {%- if type.family.name == 'DATE' -%}
        (unix_date({{ time }}) * 86400000000L)
    {%- elif type.family.name == 'TIMESTAMP_TZ' -%}
        unix_micros({{ time }})
    {%- elif type.family.name == 'TIME' -%}
        time_diff('MICROSECOND', TIME '00:00:00', {{ time }})
    {%- else -%}
        {#- By its fields, as timestampdiff would read it in the session's time zone, which skips an hour. -#}
        (unix_date(CAST({{ time }} AS DATE)) * 86400000000L + (hour({{ time }}) * 60 + minute({{ time }})) * 60000000L
            + CAST(extract(SECOND FROM {{ time }}) * 1000000 AS BIGINT))
    {%- endif -%}
{% endmacro %}
{% macro at_epoch(ticks, type) %}
    {%- if type.family.name == 'TIMESTAMP_TZ' -%}
        timestamp_micros({{ ticks }})
    {%- elif type.family.name == 'TIME' -%}
        (TIME '00:00:00' + INTERVAL '0.000001' SECOND * ({{ ticks }}))
    {%- else -%}
        CAST(TIMESTAMP_NTZ '1970-01-01 00:00:00' + INTERVAL '0.000001' SECOND * ({{ ticks }}) AS {{ type.sql }})
    {%- endif -%}
{% endmacro %}
{% macro duration(microseconds) %}make_dt_interval(0, 0, 0, 0.000001) * {{ microseconds }}{% endmacro %}
{% macro is_finite_time(time) %}TRUE{% endmacro %}

{# --- Lists. #}
{% macro list(value) %}array({{ value }}){% endmacro %}
{% macro empty_list(type) %}CAST(array() AS ARRAY<{{ type }}>){% endmacro %}
{% set any_empty_list = 'array()' %}
{% macro length(list) %}array_size({{ list }}){% endmacro %}
{% macro element(list, position) %}get({{ list }}, CAST({{ position }} AS INT) - 1){% endmacro %}
{% macro slice(list, first, last) -%}
slice({{ list }}, CAST({{ first }} AS INT), CAST(greatest({{ last }} - ({{ first }}) + 1, 0) AS INT))
{%- endmacro %}
{% macro contains(list, value) %}array_contains({{ list }}, {{ value }}){% endmacro %}
{% macro contains_all(list, part) %}(array_size(array_except({{ part }}, {{ list }})) = 0){% endmacro %}
{% macro concat(left, right) %}concat({{ left }}, {{ right }}){% endmacro %}
{% macro sort(list) %}sort_array({{ list }}){% endmacro %}
{% macro filter(list, condition) %}filter({{ list }}, member -> {{ condition }}){% endmacro %}
{% macro transform(list, value) %}transform({{ list }}, member -> {{ value }}){% endmacro %}
{% macro places(list, condition) -%}
array_compact(transform({{ list }}, (member, from_zero) -> CASE WHEN {{ condition }} THEN from_zero + 1 END))
{%- endmacro %}
{% macro bit_or_of(list, value) %}aggregate({{ list }}, 0L, (so_far, member) -> so_far | {{ value }}){% endmacro %}
{% macro joined(list, separator) %}array_join({{ list }}, '{{ separator }}'){% endmacro %}
{% macro collect(value) %}collect_list({{ value }}){% endmacro %}
{% macro collect_in_order(value, key) -%}
sort_array(collect_list(named_struct('key', {{ key }}, 'value', {{ value }}))).value
{%- endmacro %}
{% macro unnest(list) %}explode({{ list }}){% endmacro %}
{% macro members(relation, columns, list) -%}
(
    SELECT * EXCEPT (from_zero), from_zero + 1 AS place
    FROM (SELECT {{ columns }}, posexplode({{ list }}) AS (from_zero, member) FROM {{ relation }} AS listed) AS exploded
)
{%- endmacro %}

{# --- Lists of lists. #}
{% macro nest(list, starts) -%}
transform(array(named_struct('flat', {{ list }}, 'starts', {{ starts }})), whole -> transform(
    whole.starts,
    (start, nth) -> slice(whole.flat, start, coalesce(get(whole.starts, nth + 1) - start, array_size(whole.flat)))
))[0]
{%- endmacro %}
{% macro nest_each(list) %}{{ sql.transform(list, 'array(member)') }}{% endmacro %}
{% macro nested_length(list) %}array_size({{ list }}){% endmacro %}
{% macro nested_members(relation, columns, list, type) -%}
(SELECT {{ columns }}, place, explode_outer(member) AS member FROM {{ sql.members(relation, columns, list) }} AS elements)
{%- endmacro %}

{# --- Labels. #}
{% macro labels(items) %}(SELECT {{ sql.collect_in_order('item_label', 'item') }} AS all_labels FROM {{ items }}){% endmacro %}
{% macro decode(list, items) %}{{ sql.transform(list, sql.element('all_labels', 'member')) }}{% endmacro %}

{# --- Numbering rows. #}
{% set any_order = 'ORDER BY NULL' %}
{% set row_id = 'monotonically_increasing_id() + 1' %}
{# A key's rows are dealt into shares that take turns, so that no one task has to number all of a common key's. #}
{% macro place_among(key, other, rows) %}
    {%- set shares = 16 if rows is none else [rows // 1000000 + 1, 256] | min -%}
    {%- set share = 'pmod(hash(%s), %d)' % (other, shares) -%}
    (row_number() OVER (PARTITION BY {{ key }}, {{ share }} ORDER BY NULL) - 1) * {{ shares }} + {{ share }}
{%- endmacro %}

{# --- Steering the optimiser. #}
{# A table of up to 100,000 rows is read as one partition, which is too coarse when each row fans out. #}
{% macro spread(table, columns, fan_out=none) -%}
(SELECT {{ '/*+ REBALANCE */ ' if table.rows and 1000 < table.rows <= 100000 }}{{ columns }} FROM {{ table }})
{%- endmacro %}
{% macro lookup(table) -%}
(SELECT {{ '/*+ BROADCAST(small) */ ' if table.rows is defined and table.rows and table.rows <= 2000000 }}{{ varargs | join(', ') }} FROM {{ table }} AS small)
{%- endmacro %}

{# --- Compiled scripts. #}
{% macro fail(message) %}CAST(raise_error({{ message }}) AS INT){% endmacro %}
{% macro is_list_or_enum(value) %}typeof({{ value }}) LIKE 'array%'{% endmacro %}
