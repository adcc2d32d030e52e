"""Trophies follow from a player's games. All that is stored is which ones have been celebrated."""
