{# label: a pattern as one line for people. Each item is spelt once, as a word, and a pattern joins its words.

       {brie, red wine} => {baguette}     brie, red wine => baguette
       <{home} {a, b} {cart}>             home -> a, b -> cart
       {"salt, coarse", tea}              'salt, coarse', tea #}
{% from 'codings/steps.sql' import JOINS %}

{# A character, `member`, as it stands between quotes. An escape stands outside them, as in 'a'\n'b'. #}
{% macro _quoted_character(control) %}
CASE
    WHEN member = {{ "'" | text }} THEN {{ "''" | text }}
{% for code, letter in ((9, 't'), (10, 'n'), (13, 'r')) %}
    WHEN ascii(member) = {{ code }} THEN {{ ("'\\%s'" % letter) | text }}
{% endfor %}
{% for first, last in control %}
    {% set letter, digits = ('x', 2) if last < 256 else ('u', 4) %}
    WHEN ascii(member) BETWEEN {{ first }} AND {{ last }}
        THEN {{ ("'\\" ~ letter) | text }} || lpad({{ sql.hex('ascii(member)') }}, {{ digits }}, '0') || {{ "'" | text }}
{% endfor %}
    ELSE member
END
{% endmacro %}

{# One row per item, with its word as item_label. It is quoted if it is `ambiguous` or has a `control` character. #}
{% macro words(items, ambiguous, control) %}
SELECT
    item,
    CASE
        WHEN word = '' THEN {{ "''" | text }}
        WHEN {{ sql.matches('word', ambiguous | text) }} OR quoted <> replace(word, {{ "'" | text }}, {{ "''" | text }})
            THEN {{ "'" | text }} || quoted || {{ "'" | text }}
        ELSE word
    END AS item_label
FROM (
    SELECT item, word, {{ sql.joined(sql.transform(sql.characters('word'), _quoted_character(control)), '') }} AS quoted
    FROM (SELECT item, {{ sql.label('item_label') }} AS word FROM {{ items }}) AS spelt
) AS escaped
{% endmacro %}

{# Two words for item i of a sequence: 2i - 1 starts an element, and 2i joins one. #}
{% macro steps(words) %}
SELECT 2 * item - starts AS item, CASE WHEN starts = 1 THEN ' -> ' ELSE ', ' END || item_label AS item_label
FROM {{ words }} AS words
CROSS JOIN (SELECT 0 AS starts UNION ALL SELECT 1) AS ways
{% endmacro %}

{# One row per pattern: pattern, label. `codings` has the coding of each of its sides, or of its one list. #}
{% macro labels(patterns, codings, words, is_sequential, joint) %}
{% set step = '2 * (member %% %d) - CASE WHEN member < %d THEN 1 ELSE 0 END' % (JOINS, JOINS) %}
SELECT
    pattern,
{% for name, coding in codings.items() %}
    {% if is_sequential %}
    substr({{ sql.joined(sql.decode(sql.transform(name ~ '_coded', step), words), '') }}, length(' -> ') + 1)
    {% else %}
    {{ sql.joined(sql.decode(coding.members(name ~ '_coded'), words), ', ') }}
    {% endif %}
    {{ 'AS label' if loop.last else "|| '%s' ||" % joint }}
{% endfor %}
FROM {{ patterns }} AS patterns
CROSS JOIN {{ sql.labels(words) }} AS labels
{% endmacro %}
