"""From source rows to integer tables of baskets and items."""
