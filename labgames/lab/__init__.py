"""The `labgames` command, its server and its workspace."""
