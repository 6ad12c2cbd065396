"""Patterns stored as tables, and the statements that use them."""
