{# One row per edge, with both ends in one type. A NULL parent only marks a root. #}
SELECT DISTINCT
    {{ sql.text('child') if as_text else 'coalesce(child, parent)' }} AS child,
    {{ sql.text('parent') if as_text else 'coalesce(parent, child)' }} AS parent
FROM {{ copied }}
WHERE child IS NOT NULL AND parent IS NOT NULL
