"""The name of a guest who has typed none, or of a house player: a number, said in the reader's language."""

from functools import lru_cache
from typing import Literal, Self

from sqlalchemy import Dialect, Text, TypeDecorator

from app.languages import Translatable
from klondike_engine.messages import Message

_MARK = "\t"  # no typed name has a control character


class DefaultName(Translatable):
    stored: str

    @classmethod
    def of(cls, role: Literal["guest", "house"], number: int) -> Self:
        if role == "guest":
            name = cls.saying(Message("Guest {number}", number=number))
        else:
            # Translators: one of the server's own players, as in "the house always wins".
            name = cls.saying(Message("House {number}", number=number))
        name.stored = f"{_MARK}{role}:{number}"
        return name


class StoredName(TypeDecorator[str]):
    """A column that holds a typed name as it is, and a default name as its role and number."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value.stored if isinstance(value, DefaultName) else value

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return _read(value) if value is not None and value.startswith(_MARK) else value


@lru_cache(maxsize=2048)  # a full match's names are read several times a second
def _read(stored: str) -> DefaultName:
    role, number = stored.removeprefix(_MARK).split(":")
    return DefaultName.of("guest" if role == "guest" else "house", int(number))
