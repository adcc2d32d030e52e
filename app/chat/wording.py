"""A day's results as plain text, in which a name can be nothing but a name."""

import re
from datetime import date

from app.boards.schemas import BoardRow
from app.dailies.days import DailyRules
from app.dailies.sharing import figures_of
from app.languages import said
from app.settings import Settings
from klondike_engine.messages import Language, Message
from klondike_engine.rules.presets import PRESETS

MEDALS = "🥇🥈🥉"

# What begins a mention, a command, markup, an entity, an emoji or a link in some chat.
_ACTIVE = re.compile(r"[@#<>*_~`|\\\[\]{}$/:]|&(?=#?\w+;)|[.!+](?=\w)")
_TO_FULL_WIDTH = 0xFEE0


def as_text(name: str) -> str:
    """No escape works in every chat, but the full-width twin of a sign looks much the same and means nothing."""
    twins = _ACTIVE.sub(lambda sign: chr(ord(sign[0]) + _TO_FULL_WIDTH), name)
    return re.sub("[＠＃]", "\\g<0>\u200b", twins)  # a few take these two for the plain ones


def results_text(
    settings: Settings, language: Language, day: date, podiums: dict[DailyRules, list[BoardRow]], today: date
) -> str:
    lines = []
    for rules, rows in podiums.items():
        title = Message("{site} daily {date} · {game}", site=settings.site_name, date=day, game=PRESETS[rules].name)
        places = [
            f"{medal} {as_text(said(row.player.name, language))} · {figures_of(rules, row, language)}"
            for medal, row in zip(MEDALS, rows, strict=False)
        ]
        lines += [title.say(language), *places, ""] if places else []
    link = f"{settings.public_url}/daily?date={today}"
    return "\n".join([*lines, Message("Play the new daily: {link}", link=link).say(language)])
