"""The only code that runs SQL or knows a dialect."""
