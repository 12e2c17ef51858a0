"""The manual, installed as `labgames_docs`."""
