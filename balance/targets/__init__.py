"""What a design is meant to do, and whether it does."""
