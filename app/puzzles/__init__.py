"""Puzzles and lessons: the supply, the tries and their ratings."""
