"""Times minesql and its peers from a table to a data frame, and checks that their answers agree."""
