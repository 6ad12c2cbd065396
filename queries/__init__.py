"""The SQL templates, shipped as the package `minesql_queries`."""
