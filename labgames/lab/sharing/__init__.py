"""A game as a static site for playtesters. `visit` runs in the page, and the rest builds it."""
