"""Names of players and groups, and labels of tokens, in any script."""

import unicodedata
from functools import lru_cache

import regex

from app.errors import InvalidError
from klondike_engine.messages import Message, Paragraph

MAX_NAME_LENGTH = 40

NOT_A_NAME = Message("That name cannot be used.")
NAME_FIXED = Message("A moderator chose this name, so only a moderator can change it.")
_INVISIBLE = regex.compile(r"[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800]")
# Some invisible characters are part of correct spelling, in these places only: see Unicode's UTS #51 for emoji,
# UAX #31 for joiners and UTS #37 for ideographs.
_SPELLING = regex.compile(
    r"(?<=[\p{Arabic}\p{Joining_Type=D}\p{Joining_Type=L}]\p{M}*)[\u200c\u200d]"
    r"(?=\p{M}*[\p{Arabic}\p{Joining_Type=D}\p{Joining_Type=R}])"
    r"|(?<=\p{Joining_Type=D}\p{M}*)\u200d"
    r"|(?<=\p{Canonical_Combining_Class=Virama}\p{M}*)[\u200c\u200d]"
    r"|(?<=\p{L})[\u200c\u200d](?=\p{Canonical_Combining_Class=Virama}|\p{Indic_Syllabic_Category=Vowel_Dependent})"
    r"|(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]\ufe0f?)\u200d(?=\p{Extended_Pictographic})"
    r"|(?<=\p{Extended_Pictographic})[\ufe0e\ufe0f]"
    r"|(?<=[0-9#*])\ufe0f(?=\u20e3)"
    r"|(?<=\U0001f3f4)[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f"
    r"|(?<=\p{Ideographic})[\ufe00-\ufe0d\U000e0100-\U000e01ef]"
    r"|(?<=\p{Mongolian})[\u180b-\u180f]"
)
_SPACES = regex.compile(r"\p{Zs}+")
_PADDING = (
    " \u061c\u200b\u200e\u200f\u202a\u202b\u202c\u2060\u2066\u2067\u2068\u2069\ufeff"  # pasting adds these unseen
)
_STARTS_WITH_OR_PILES_MARKS = regex.compile(r"^\p{M}|\p{M}{7}")


def characters(text: str) -> list[str]:
    """As a reader counts them: a letter with its accents, or a whole emoji, is one."""
    return regex.findall(r"\X", text)


def parse_name(text: str, refusal: Message = NOT_A_NAME) -> str:
    name = _SPACES.sub(" ", unicodedata.normalize("NFC", text)).strip(_PADDING)
    if (fault := _fault_in(name)) is not None:
        raise InvalidError("invalid_name", Paragraph(refusal, fault))
    return name


def _fault_in(name: str) -> Message | None:
    if found := _INVISIBLE.search(_SPELLING.sub("", name)):
        return Message("It has a control or invisible character, {code}.", code=f"U+{ord(found[0]):04X}")
    if not 1 <= (length := len(characters(name))) <= MAX_NAME_LENGTH:
        return Message("It needs 1 to {limit} characters, and has {length}.", limit=MAX_NAME_LENGTH, length=length)
    if _STARTS_WITH_OR_PILES_MARKS.search(name):
        return Message("It starts with an accent, or piles up many on one letter.")
    return None


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What is compared: names that differ only in case, width or spacing have the same key."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(_INVISIBLE.sub("", folded).split())
