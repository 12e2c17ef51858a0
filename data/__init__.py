"""The shipped designs, installed as `labgames_data`."""
