"""What is kept in the user's data folder."""
