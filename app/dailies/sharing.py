"""A result as text to paste to friends. It tells how the game went and nothing about the cards."""

from app.boards.schemas import BoardRow
from app.clock import SECOND
from app.contests.rows import Order
from app.dailies.days import DailyRules, Day
from klondike_engine.messages import Language, Message, Plural
from klondike_engine.rules.presets import PRESETS

_SQUARES = 13


def figures_of(rules: DailyRules, row: BoardRow, language: Language) -> str:
    cards = len(PRESETS[rules].rules.layout.pack.cards)
    minutes, seconds = divmod(row.elapsed_ms // SECOND, 60)
    time = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
    short = Message("{home} of {cards} cards in {time}", home=row.cards, cards=cards, time=time)
    figures = [
        Message("Won in {time}", time=time) if row.won else short,
        Plural("{count} point", "{count} points", row.score),
        Plural("{count} move", "{count} moves", row.moves),
    ]
    return " · ".join(figure.say(language) for figure in figures)


def share_text(day: Day, by: Order, row: BoardRow, total: int, site: str, site_url: str, language: Language) -> str:
    preset = PRESETS[day.rules]
    filled = row.cards * _SQUARES // len(preset.rules.layout.pack.cards)
    ranks = {
        "score": Message("Rank {rank} of {total}", rank=row.rank, total=total),
        "time": Message("Rank {rank} of {total} by time", rank=row.rank, total=total),
        "moves": Message("Rank {rank} of {total} by moves", rank=row.rank, total=total),
    }
    return "\n".join(
        [
            Message("{site} daily {date} · {game}", site=site, date=day.date, game=preset.name).say(language),
            "🟩" * filled + "⬜" * (_SQUARES - filled),
            figures_of(day.rules, row, language),
            *([ranks[by].say(language)] if total > 1 else []),
            f"{site_url}daily?date={day.date}&rules={day.rules}",
        ]
    )
