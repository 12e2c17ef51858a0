"""Single games: watching one, playing on from it, and learning from recorded plays."""
