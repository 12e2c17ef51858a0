"""Which numbers matter, and how."""
