"""The languages that the server speaks: English, and one for each gettext catalogue in this folder."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import cached_property
from gettext import NullTranslations, c2py
from pathlib import Path
from typing import Self

from klondike_engine.messages import ENGLISH, Language, Message

FOLDER = Path(__file__).parent


class _Catalogue(NullTranslations):
    """A .po file, read when it is first needed. Whatever it lacks, or marks as fuzzy, is said in English."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path

    @cached_property
    def _contents(self) -> tuple[dict[tuple[str | None, str], tuple[str, ...]], Callable[[int], int]]:
        from babel.messages.pofile import read_po  # slow to import, and English needs none of it

        with self._path.open("rb") as file:
            catalogue = read_po(file, ignore_obsolete=True)
        entries = {}
        for entry in catalogue:
            key = entry.id if isinstance(entry.id, str) else entry.id[0]
            texts = (entry.string,) if isinstance(entry.string, str) else tuple(entry.string or [""])
            if key and all(texts) and not entry.fuzzy:
                entries[entry.context, key] = texts
        return entries, c2py(catalogue.plural_expr)

    def gettext(self, message: str) -> str:
        return self._contents[0].get((None, message), [message])[0]

    def pgettext(self, context: str, message: str) -> str:
        return self._contents[0].get((context, message), [message])[0]

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        entries, form_for = self._contents
        texts = entries.get((None, msgid1))
        return texts[min(form_for(abs(n)), len(texts) - 1)] if texts else super().ngettext(msgid1, msgid2, n)


_TRANSLATED = [Language(path.stem, _Catalogue(path)) for path in sorted(FOLDER.glob("*.po"))]
LANGUAGES = {language.code: language for language in [ENGLISH, *_TRANSLATED]}


def find_language(tag: str) -> Language | None:
    """The language with this tag, in any letter case, or else one of another region: pt-BR for pt-PT."""
    wanted = tag.lower().replace("_", "-")
    kin = [code for code in LANGUAGES if code.partition("-")[0] == wanted.partition("-")[0]]
    return LANGUAGES[min(kin, key=lambda code: (code.lower() != wanted, len(code)))] if kin else None


READER: ContextVar[Callable[[], Language]] = ContextVar("reader", default=lambda: ENGLISH)
"""Finds the language of the request being answered. A read that several requests share has no reader."""


def reader_language() -> Language:
    return READER.get()()


class Translatable(str):
    """English text that stands among players' own, and that a reply says in its reader's language."""

    message: Message
    translations: dict[Language, str]

    @classmethod
    def saying(cls, message: Message) -> Self:
        text = cls(message)
        text.message, text.translations = message, {}
        return text


def said(text: str, language: Language | None = None) -> str:
    if not isinstance(text, Translatable):
        return text
    if (language := language or reader_language()) not in text.translations:
        text.translations[language] = text.message.say(language)
    return text.translations[language]
