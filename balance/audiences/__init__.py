"""A mix of players who improve and give up, and their way through a game."""
