{# The most nodes that share a parent. #}
SELECT coalesce(max(slot), 0) + 1 FROM {{ nodes }}
