"""From a designer's class to a game that every tool takes."""
