"""One study a game: its exact models and its own charts."""
