"""The only code that runs SQL or knows a dialect: a folder for each engine, over shared defaults.

A folder has a `Dialect` (dialect.py), which needs no driver, and an `Engine` (engine.py), which is connected.
"""
