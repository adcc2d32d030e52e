"""The short code by which a match is joined."""

import re
import secrets
import unicodedata

_ALPHABET = "ABCDEFGHJKMNPQRSTVWXYZ34679"  # no two that look alike from the back of a room
_LENGTH = 8
_MISREADINGS = str.maketrans("825U", "BZSV")


def new_code() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_LENGTH))


def read_code(typed: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper().translate(_MISREADINGS)
