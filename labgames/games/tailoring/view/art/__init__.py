"""The pictures of the workshop."""
