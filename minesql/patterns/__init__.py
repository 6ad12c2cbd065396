"""From counts to each kind of pattern, its measures and the result table."""
