"""From what a design should do to what its numbers should be."""
