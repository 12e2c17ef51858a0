"""The screens and controls that every game needs."""
