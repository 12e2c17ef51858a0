"""One game in someone's hands, or played again."""
