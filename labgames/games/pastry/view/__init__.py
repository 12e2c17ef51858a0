"""How Pastry Shop looks and sounds. No rule lives here."""
