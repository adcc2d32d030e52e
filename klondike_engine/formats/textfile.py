"""Reading a text file however an editor saved it."""

import re

from klondike_engine.errors import UnreadableFileError
from klondike_engine.messages import Message

DAMAGE = re.compile(r"[\x00-\x08\x0e-\x1f]")
"""What no text holds."""

# A list of cards looks like no language, so a guess among code pages would be wild. Any of them spells cards alike.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_LINE_BREAK = re.compile(r"\r\n|\r|\n")
# Byte-order marks, which files joined end to end have in the middle too, and DOS's end of file.
_MARKS = str.maketrans("", "", "\ufeff\x1a")
_MAIL_QUOTE = re.compile(r"^(?: {0,8}>)+ ?")
_NUMBER_SIGN = re.compile(r"(?<=[^\W\d]{3}) ?#(?=[0-9])")


def decode(data: bytes) -> str:
    import chardet  # slow to import, and only files need it

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def check_text(text: str) -> None:
    """A few damaged lines are reported one by one, but a picture or a workbook is refused as a whole."""
    is_damaged = [bool(DAMAGE.search(line)) for line in text.translate(_MARKS).split("\n") if line.strip()]
    if sum(is_damaged) > 3 * is_damaged.count(False):
        raise UnreadableFileError(Message("This is not a text file. Save it as plain text, in UTF-8."))


def split_lines(text: str) -> list[str]:
    """Every line, blank ones too, without a mail's `>` or its comment. Indents stay, as they may be columns.

    A `#` starts a comment, except in "Pile #1".
    """
    lines = _LINE_BREAK.split(_NUMBER_SIGN.sub(" ", text.translate(_MARKS)))
    return [_MAIL_QUOTE.sub("", line).partition("#")[0].rstrip() for line in lines]
