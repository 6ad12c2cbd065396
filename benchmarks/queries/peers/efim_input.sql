-- One row per line of EFIM's input: the items, their total and their values. It takes no item 0.
SELECT array_to_string([item + 1 FOR item IN items], ' ') || ':' || list_sum("values") || ':' || array_to_string("values", ' ')
FROM (
{{ baskets }}
)
