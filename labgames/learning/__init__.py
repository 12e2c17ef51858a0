"""Players that learn a game from its rules alone, and the game as outside learners want it."""
