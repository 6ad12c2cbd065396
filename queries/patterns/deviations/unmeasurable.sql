{# A target that is NaN, infinite, or so large that its square would be. #}
SELECT target FROM {{ values }} WHERE NOT abs(target) < 1e140 LIMIT 1
