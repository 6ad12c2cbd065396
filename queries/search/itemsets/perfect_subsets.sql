{# The subsets, of one size, of each set of perfect items. #}
{% if shorter %}
SELECT members.perfect, {{ coding.union('shorter.added', coding.single('members.item')) }} AS added, members.item
FROM {{ shorter }} AS shorter
JOIN {{ members }} AS members ON members.perfect = shorter.perfect AND members.item > shorter.item
{% else %}
SELECT members.perfect, {{ coding.single('members.item') }} AS added, members.item
FROM {{ members }} AS members
{% endif %}
WHERE members.room >= {{ size }}
