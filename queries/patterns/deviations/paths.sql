{# One row per pattern, with its items from the rarest to the commonest. #}
SELECT pattern, {{ sql.collect_in_order('item', 'rank') }} AS items FROM {{ members }} AS members GROUP BY pattern
