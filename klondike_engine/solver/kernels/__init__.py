"""The inner loops of the searches, which setup.py compiles."""
