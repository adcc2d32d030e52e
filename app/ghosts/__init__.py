"""Recorded games to race, as progress over time and never a card. Nothing is stored for them."""
