{# Where PostgreSQL departs from the defaults in queries/expressions.sql. #}

{# --- Numbers. #}
{% macro bit(position) %}(1::BIGINT << ({{ position }})::INTEGER){% endmacro %}
{% macro popcount(word) %}bit_count(({{ word }})::BIGINT::BIT(64))::INTEGER{% endmacro %}
{% macro quotient(dividend, divisor) %}(({{ dividend }}) / {{ divisor }}){% endmacro %}
{% macro double(number) %}CAST({{ number }} AS DOUBLE PRECISION){% endmacro %}
{% macro is_finite(number) %}(abs({{ number }}) < 'Infinity'::DOUBLE PRECISION){% endmacro %}
{% macro hash(number) %}(hashint8extended(({{ number }})::BIGINT, 0) & 1099511627775){% endmacro %}
{% macro numbers(stop) %}(SELECT generate_series(0, ({{ stop }})::INTEGER - 1) AS number){% endmacro %}
{% macro series(first, last) %}generate_series({{ first }}, {{ last }}){% endmacro %}

{# --- The user's values. #}
{% macro text(value) %}CAST({{ value }} AS TEXT){% endmacro %}
{% macro label(column) -%}
CASE
    WHEN pg_typeof({{ column }}) IN ('float4', 'float8') THEN {{ sql.float_text(sql.double(sql.text(column))) }}
    ELSE {{ sql.text(column) }}
END
{%- endmacro %}
{# PostgreSQL writes 2 for 2.0, and turns to an exponent one digit sooner. #}
{% macro float_text(number) -%}
regexp_replace(
    CASE WHEN abs({{ number }}) >= 1e15 AND abs({{ number }}) < 1e16 THEN {{ number }}::TEXT::NUMERIC::TEXT
    ELSE replace(replace({{ number }}::TEXT, 'Infinity', 'inf'), 'NaN', 'nan') END,
    '^(-?[0-9]+)$', '\1.0'
)
{%- endmacro %}
{% macro characters(text) %}string_to_array({{ text }}, NULL){% endmacro %}
{% macro matches(text, pattern) %}({{ text }} COLLATE "C" ~ {{ pattern }}){% endmacro %}
{# Unlike IS NOT DISTINCT FROM, this can be a hash join. #}
{% macro same(left, right) %}ARRAY[{{ left }}] = ARRAY[{{ right }}]{% endmacro %}
{% macro by_code_point(value, type) %}
    {%- if type.family.name == 'TEXT' -%}
        {{ sql.text(value) }} COLLATE "C"
    {%- elif type.family.name == 'UNKNOWN' -%}
        CASE WHEN pg_typeof({{ value }}) IN ('text', 'varchar', 'bpchar') THEN {{ sql.text(value) }} END COLLATE "C", {{ value }}
    {%- else -%}
        {{ value }}
    {%- endif -%}
{% endmacro %}
{# PostgreSQL has no min or max for booleans, UUIDs, jsonb and more. #}
{% macro extreme(function, value, type) %}
    {%- if type.family.name in ('BOOLEAN', 'OTHER', 'UNKNOWN') -%}
        ({{ function }}(ARRAY[{{ value }}]) FILTER (WHERE {{ value }} IS NOT NULL))[1]
    {%- else -%}
        {{ function }}({{ value }})
    {%- endif -%}
{% endmacro %}
{% macro struct(fields) -%}
jsonb_build_object({% for name, value in fields.items() %}{{ name | text }}, {{ value }}{{ ', ' if not loop.last }}{% endfor %})
{%- endmacro %}
{% macro since_epoch(time, type) %}CAST(extract(EPOCH FROM {{ time }}) * 1000000 AS BIGINT){% endmacro %}
{% macro at_epoch(ticks, type) %}
{% set moment = "(TIMESTAMP 'epoch' + CAST(%s || ' microseconds' AS INTERVAL))" % ('(%s)' % ticks) %}
CAST({{ moment }}{{ " AT TIME ZONE 'UTC'" if type.family.name == 'TIMESTAMP_TZ' }} AS {{ type.sql }})
{%- endmacro %}
{% macro duration(microseconds) %}justify_hours(INTERVAL '1 microsecond' * {{ microseconds }}){% endmacro %}

{# --- Lists. #}
{% set any_empty_list = "'{}'" %}
{% macro slice(list, first, last) %}({{ list }})[{{ first }} : {{ last }}]{% endmacro %}
{% macro contains_all(list, part) %}({{ list }} @> {{ part }}){% endmacro %}
{% macro concat(left, right) %}array_cat({{ left }}, {{ right }}){% endmacro %}
{% macro sort(list) %}ARRAY(SELECT member FROM unnest({{ list }}) AS member ORDER BY member ASC){% endmacro %}
{% macro filter(list, condition) %}ARRAY(SELECT member FROM unnest({{ list }}) AS member WHERE {{ condition }}){% endmacro %}
{% macro transform(list, value) %}ARRAY(SELECT {{ value }} FROM unnest({{ list }}) AS member){% endmacro %}
{% macro places(list, condition) -%}
ARRAY(SELECT place::INTEGER FROM unnest({{ list }}) WITH ORDINALITY AS listed (member, place) WHERE {{ condition }})
{%- endmacro %}
{% macro bit_or_of(list, value) %}(SELECT bit_or({{ value }}) FROM unnest({{ list }}) AS member){% endmacro %}
{% macro joined(list, separator) %}array_to_string({{ list }}, '{{ separator }}'){% endmacro %}
{% macro members(relation, columns, list) %}
(SELECT {{ columns }}, unnest({{ list }}) AS member, generate_series(1, cardinality({{ list }})) AS place FROM {{ relation }} AS listed)
{%- endmacro %}

{# --- Lists of lists. #}
{# Arrays can't be ragged, so a list of lists is jsonb. #}
{% macro nest(list, starts) -%}
(
    SELECT jsonb_agg(flat[start : coalesce(starts[nth + 1] - 1, cardinality(flat))] ORDER BY nth ASC)
    FROM (SELECT {{ list }} AS flat, {{ starts }} AS starts OFFSET 0) AS whole,
        unnest(starts) WITH ORDINALITY AS cuts (start, nth)
)
{%- endmacro %}
{% macro nest_each(list) %}(SELECT jsonb_agg(jsonb_build_array(label)) FROM unnest({{ list }}) AS label){% endmacro %}
{% macro nested_length(list) %}jsonb_array_length({{ list }}){% endmacro %}
{% macro nested_members(relation, columns, list, type) -%}
(
    SELECT {{ columns }}, CAST(place AS INTEGER) AS place, CAST(member AS {{ type.sql }}) AS member
    FROM {{ relation }} AS listed
    CROSS JOIN jsonb_array_elements({{ list }}) WITH ORDINALITY AS nested (members, place)
    LEFT JOIN jsonb_array_elements_text(nullif(members, 'null')) AS member ON TRUE
)
{%- endmacro %}

{# --- Labels. #}
{# An array of text is read from its start at every look-up, and jsonb isn't. The table's row type gives a label
   its own type back. #}
{% macro labels(items) -%}
(SELECT jsonb_agg(jsonb_build_object('item_label', item_label) ORDER BY item ASC) AS all_labels FROM {{ items }})
{%- endmacro %}
{% macro decode(list, items) -%}
{{ sql.transform(list, '(jsonb_populate_record(NULL::%s, all_labels -> (member::INTEGER - 1))).item_label' % items) }}
{%- endmacro %}

{# --- Compiled scripts. #}
{# Plain SQL can't raise an error, but a failed cast shows its text. random() delays it until there is a row. #}
{% macro fail(message) %}CAST({{ message }} || left(CAST(random() AS TEXT), 0) AS INTEGER){% endmacro %}
{% macro is_list_or_enum(value) -%}
(SELECT typcategory IN ('A', 'E') FROM pg_catalog.pg_type WHERE oid = pg_typeof({{ value }}))
{%- endmacro %}
