"""The screens of the tailoring puzzle."""
