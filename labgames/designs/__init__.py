"""A game's numbers: their kinds, their tables, and what they are meant to achieve."""
