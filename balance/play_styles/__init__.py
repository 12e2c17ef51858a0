"""Ways of playing, set against each other: match-ups, what a choice is worth, and exploits."""
