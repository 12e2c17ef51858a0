"""How Project Pachinko looks and sounds. No rule lives here."""
