"""The shipped notebooks, installed as `labgames_notebooks`."""
