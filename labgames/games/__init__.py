"""One package a game. Each holds a `GAME`, which is all the registration it needs."""
