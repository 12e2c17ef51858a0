"""How Let's Farm looks and sounds. No rule lives here."""
