"""Results as text, notebook tables, pictures and reports."""
