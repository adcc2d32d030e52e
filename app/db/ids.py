"""Opaque ids."""

import base64
import secrets


def new_id() -> str:
    """80 random bits in letters and digits: an id can serve as a link that nobody guesses."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()
