{# One row per value and the item that it gives: its own, or `other`. A kept value that reads "other" is quoted. #}
{% from 'items/forms/shared.sql' import item, quoted_if %}
{% set shown = "coalesce(%s, 'other')" % quoted_if("kept.value = 'other'", 'kept.value') %}
SELECT
    seen.part,
    seen.value,
    seen.mentions,
    {{ item('%s || %s' % (prefix | text, shown), name | text, "coalesce(kept.value, 'other')") }}
FROM {{ values }} AS seen
LEFT JOIN {{ kept }} AS kept ON kept.part = seen.part AND kept.value = seen.written
