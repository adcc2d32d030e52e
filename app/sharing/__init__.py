"""Links to finished games, with their reviews."""
