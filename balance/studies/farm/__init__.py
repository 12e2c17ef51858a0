"""Let's Farm: its optimiser, and the findings of its economy notebook."""
