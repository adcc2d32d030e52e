"""Private groups, each with its own daily board and standings."""
