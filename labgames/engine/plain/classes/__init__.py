"""The plain backend's engine for a game that is written as a class."""
