"""The searches. They see integers only."""
