{# A count at which the average basket keeps about a dozen items, so that patterns stay few. #}
SELECT coalesce(min(CASE WHEN kept <= 12 * {{ baskets }} THEN n END), max(n), 1)
FROM (SELECT n, sum(n) OVER (ORDER BY n DESC) AS kept FROM {{ items }}) AS running
