"""What a game promises, and what its rules are written with."""
