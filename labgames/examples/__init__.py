"""Small games to read and copy. Each has a flaw, which its notebook finds and mends."""
