"""Single games: watching one, and playing on from it."""
