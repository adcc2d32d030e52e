"""A player's time zone, language and settings."""

import json
from functools import cache
from importlib.resources import files

from app.errors import InvalidError
from app.languages import LANGUAGES, find_language
from app.schemas import Json
from klondike_engine.errors import quoted
from klondike_engine.messages import Listed, Message

MAX_SETTINGS_BYTES = 4096


@cache
def _time_zones() -> dict[str, str]:
    """From tzdata, since a system's own folder also holds files that are no zones."""
    return {name.lower(): name for name in (files("tzdata") / "zones").read_text(encoding="utf-8").split()}


def parse_time_zone(text: str) -> str:
    if (name := _time_zones().get(text.strip().lower())) is None:
        message = Message("{text} is not a time zone. Use an IANA name, such as Europe/Paris.", text=quoted(text))
        raise InvalidError("invalid_request", message)
    return name


def parse_language(text: str) -> str:
    """A regional tag, such as de-AT, gives its language."""
    if language := find_language(text.strip()):
        return language.code
    message = Message("The language must be {languages}.", languages=Listed(LANGUAGES, "or"))
    raise InvalidError("invalid_request", message)


def decode_settings(stored: str | None) -> Json:
    settings: Json = json.loads(stored or "{}")
    return settings


def encode_settings(settings: Json) -> str:
    try:
        text = json.dumps(settings, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        size = len(text.encode())
    except ValueError:
        raise InvalidError(
            "invalid_request", Message("Settings may hold only finite numbers and valid text.")
        ) from None
    if size > MAX_SETTINGS_BYTES:
        message = Message("Settings may take up to {most} bytes of JSON.", most=MAX_SETTINGS_BYTES)
        raise InvalidError("invalid_request", message)
    return text
