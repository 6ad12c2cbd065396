{# A double, rounded to significant digits where the power of ten for that is exact. It takes off the noise in
   the last bits, so that equal statistics tie, and one that equals a threshold meets it. #}
{% macro significant(value, digits) -%}
{% set scale = 'power(%s, %d - floor(log10(abs(%s))))' % (sql.double(10), digits - 1, value) %}
CASE
        WHEN abs({{ value }}) BETWEEN 1e{{ digits - 22 }} AND 1e{{ digits - 1 }}
            THEN sign({{ value }}) * floor(abs({{ value }}) * {{ scale }} + 0.5e0) / {{ scale }}
        ELSE {{ value }}
    END
{%- endmacro %}
