{# Each node with each of its ancestors, in every partition. #}
SELECT
    parts.part,
    {{ '%s || %s' % (prefix | text, sql.text('node')) if prefix else 'node' }} AS label,
    {{ '%s || %s' % (prefix | text, sql.text('ancestor')) if prefix else 'ancestor' }} AS other
FROM {{ closure }} AS closure
CROSS JOIN {{ parts }} AS parts
