"""Writes a result to a file."""
