{# The words of the items that aren't always the rarest of their pattern. Being common, they have few addresses. #}
SELECT address, bits FROM {{ words }} WHERE code <= (SELECT coalesce(max(code), 0) FROM {{ members }} WHERE turn > 1)
