"""Who is calling: players, their names and their tokens."""
