"""Real players beside the bots."""
