"""The search for sequential patterns.

A pattern is coded as its `steps`: a list of its items, element by element and ascending within each. An item
that joins the element before it, where others start a new one, has JOINS added. Lists of equal size then sort
as their elements do.
"""

JOINS = 2**30
