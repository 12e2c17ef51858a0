"""The tailoring puzzle's findings."""
