{# The first patterns of each partition. #}
SELECT *
FROM (
    SELECT patterns.*, row_number() OVER (PARTITION BY patterns.part ORDER BY {{ order | join(', ') }}) AS standing
    {% include 'patterns/scan.sql' %}
) AS ranked
WHERE standing <= {{ limit }}
