"""Matches: a list of contests with a host and seats. Its kinds differ by their terms, in `kinds.py`."""
