"""Each day's results, posted to the host's chats."""
