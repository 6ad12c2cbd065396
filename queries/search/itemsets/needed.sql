{# The nodes that some candidate is made of. #}
SELECT id, parent, sibling, slot
FROM {{ nodes }}
WHERE id IN (SELECT parent FROM {{ candidates }} UNION ALL SELECT sibling FROM {{ candidates }})
