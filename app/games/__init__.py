"""Games: storing them, moving in them, and coaching. A game carries its own deadline and embargo."""
