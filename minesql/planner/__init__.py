"""Pure functions from a statement and facts about its data to a plan."""
