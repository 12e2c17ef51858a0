"""The screens of a class game."""
