"""A designer's own functions: what they read, their hash, and their mistakes."""
