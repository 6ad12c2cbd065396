"""Each contender's way from a table to a data frame. A module imports one miner, and is loaded on demand."""
