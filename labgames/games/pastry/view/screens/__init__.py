"""The screens of Pastry Shop."""
