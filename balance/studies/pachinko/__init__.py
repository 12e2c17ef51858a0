"""Project Pachinko's findings."""
