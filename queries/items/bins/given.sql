{# The user's cut points, as they were listed. #}
SELECT place, value
FROM (VALUES {% for cut in cuts %}({{ loop.index }}, {{ cut }}){{ ', ' if not loop.last }}{% endfor %}) AS listed (place, value)
