{# The cuts of the best bins. With too few values for that many bins, each value has its own. #}
SELECT later.part, later.below, later.above, later.above AS ideal, {{ sql.double('NULL') }} AS slack
FROM {{ groups }} AS later
LEFT JOIN {{ best }} AS best ON best.part = later.part AND best.place = later.last_place
WHERE later.place > 1
    AND (later.last_place <= {{ count }} OR {{ sql.contains('best.ends', 'CAST(later.place - 1 AS INTEGER)') }})
