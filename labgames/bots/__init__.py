"""Simulated players, and the limits of a person's hands."""
