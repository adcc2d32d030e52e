"""Short codes that people read from one screen and type into another, and the QR codes that spare them that."""

import io
import re
import secrets
import unicodedata

import segno

_ALPHABET = "ABCDEFGHJKMNPQRSTVWXYZ34679"  # no two that look alike from the back of a room
_LONGEST_LINK = 400  # the Host header is part of it
_MISREADINGS = str.maketrans("825U", "BZSV")


def new_code(length: int = 8) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def read_code(typed: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper().translate(_MISREADINGS)


def qr_text(link: str) -> str:
    """For a terminal."""
    text = io.StringIO()
    segno.make_qr(link, error="m").terminal(text, compact=True)
    return text.getvalue()


def qr_code(link: str) -> bytes | None:
    """As SVG. None if the link is too long."""
    if len(link) > _LONGEST_LINK:
        return None
    image = io.BytesIO()
    segno.make_qr(link, error="m").save(image, kind="svg", light="#fff", omitsize=True)
    return image.getvalue()
