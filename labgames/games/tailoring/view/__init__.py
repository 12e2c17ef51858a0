"""How the tailoring puzzle looks and sounds. No rule lives here."""
