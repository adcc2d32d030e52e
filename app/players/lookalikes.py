"""Reading a name as it looks, whatever characters it is made of."""

import unicodedata
from functools import lru_cache

import regex

# Small capitals, boxed letters and letters with a stroke, most of which Unicode's confusables leave out.
_STYLED_LETTER = regex.compile(r"(?:LATIN|REGIONAL INDICATOR).* (?:LETTER|CAPITAL) ([A-Z])(?: WITH .*)?$")
_UNSEEN = regex.compile(r"[\p{Default_Ignorable_Code_Point}]|(?<=[\p{Latin}\p{Greek}\p{Cyrillic}]\p{M}*)\p{M}")
_SAME_SHAPE = str.maketrans("i1!|0345$7@", "lllloeassta")
_WORD_BREAK = regex.compile(r"[^\p{L}\p{M}\p{N}!|$@]+|(?<=\p{Ll})(?=\p{Lu})")


def in_latin_letters(text: str) -> str:
    """With no accents, and a Latin letter for each character that looks like one."""
    bare = unicodedata.normalize("NFC", _UNSEEN.sub("", unicodedata.normalize("NFKD", text)))
    return bare if bare.isascii() else "".join(map(_latin_letter, bare))


@lru_cache(maxsize=4096)
def _latin_letter(character: str) -> str:
    from confusable_homoglyphs.confusables import confusables_data  # a megabyte, which few names need

    if character.isascii():
        return character
    if styled := _STYLED_LETTER.search(unicodedata.name(character, "")):
        return styled[1] if character.isupper() else styled[1].lower()
    for form in (character, character.upper()):
        for twin in confusables_data.get(form, ()):
            if twin["c"].isascii() and twin["c"].isalpha():
                return str(twin["c"] if character.isupper() else twin["c"].lower())
    return character


def words_in(text: str) -> list[str]:
    """`BigAce_77` has three."""
    return [word for word in _WORD_BREAK.split(text) if word]


def shape_of(word: str) -> str:
    """The same for words in Latin letters that could be taken for each other, such as `admin` and `4DMlN`."""
    return word.casefold().translate(_SAME_SHAPE).replace("rn", "m").replace("vv", "w")


def outline_of(name: str) -> str:
    """The same for names that could be taken for each other, whatever their case, spacing and punctuation."""
    return shape_of("".join(words_in(in_latin_letters(name)))) or name
