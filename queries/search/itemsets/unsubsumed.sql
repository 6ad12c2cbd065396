{# The sets inside no other; or, for closed sets, inside no other with the same count. A superset must hold the
   set's rarest item, and all the bits of its outline. #}
WITH outlined AS (
    SELECT rowid AS id, root, items, size, n, {{ coding.outline('items') }} AS outline FROM {{ sets }}
),
holders AS (
    SELECT id, size, n, outline, {{ sql.unnest(coding.members('items')) }} AS item FROM outlined
),
suspects AS (
    SELECT inner_set.id, holders.id AS holder
    FROM outlined AS inner_set
    JOIN holders ON holders.item = inner_set.root{{ ' AND holders.n = inner_set.n' if same_count }}
    WHERE holders.size > inner_set.size AND (inner_set.outline & holders.outline) = inner_set.outline
),
subsumed AS (
    SELECT suspects.id
    FROM suspects
{% if not coding.is_word %}
    JOIN outlined AS inner_set ON inner_set.id = suspects.id
    JOIN outlined AS outer_set ON outer_set.id = suspects.holder
    WHERE {{ sql.contains_all('outer_set.items', 'inner_set.items') }}
{% endif %}
)
SELECT part, items, size, n
FROM {{ sets }} AS sets
WHERE NOT EXISTS (SELECT 1 FROM subsumed WHERE subsumed.id = sets.rowid)
