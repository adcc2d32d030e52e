"""Search with every card known: whether a position can be won, and in how few moves."""
