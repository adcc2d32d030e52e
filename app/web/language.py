"""Which language a reply is in: the one chosen in this browser, the one asked for, the player's own, or English."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from starlette.requests import cookie_parser
from starlette.types import Scope

from app.errors import UnavailableError
from app.languages import find_language
from klondike_engine.messages import ENGLISH, Language

COOKIE = "klondike_language"
"""The player's choice is kept here (static/js/lib/language.js), so that serving a page takes no query."""
COOKIE_SECONDS = 400 * 86_400  # the most that browsers allow

_SPOKEN = "klondike.language"
_RANGE = re.compile(r"\s*([\w-]+)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?", re.IGNORECASE)
_MOST_RANGES = 32

Headers = dict[bytes, bytes]


class SavedLanguages(NamedTuple):
    """Finds the language that the sender of some headers has saved. Players lie a layer above this one."""

    find: Callable[[Headers], Awaitable[str | None]]


def language_of(scope: Scope) -> Language:
    """The language of a reply, by the request alone."""
    language: Language = scope.get(_SPOKEN) or _asked_for(dict(scope["headers"])) or ENGLISH
    scope[_SPOKEN] = language
    return language


async def callers_language(scope: Scope) -> Language:
    """As `language_of`, but a player whose request names no language gets the one that they saved."""
    headers = dict(scope["headers"])
    language = _asked_for(headers)
    if language is None:
        with suppress(UnavailableError):
            language = find_language(await scope["app"].state.parts[SavedLanguages].find(headers) or "")
    scope[_SPOKEN] = language = language or ENGLISH
    return language


def language_headers(scope: Scope) -> list[tuple[bytes, bytes]]:
    """What a reply must say of its language, if one was chosen for it."""
    if (language := scope.get(_SPOKEN)) is None:
        return []
    return [(b"content-language", language.code.encode()), (b"vary", b"Accept-Language, Cookie")]


def _asked_for(headers: Headers) -> Language | None:
    chosen = cookie_parser(headers.get(b"cookie", b"").decode("latin-1")).get(COOKIE, "")
    tags = [chosen, *_most_wanted_first(headers.get(b"accept-language", b"").decode("latin-1"))]
    return next(filter(None, map(find_language, tags)), None)


def _most_wanted_first(accept_language: str) -> list[str]:
    ranges = filter(None, map(_RANGE.fullmatch, accept_language.split(",", _MOST_RANGES)[:_MOST_RANGES]))
    weighted = [(found[1], float(found[2] or 1)) for found in ranges]
    return [tag for tag, weight in sorted(weighted, key=lambda pair: -pair[1]) if weight > 0]
