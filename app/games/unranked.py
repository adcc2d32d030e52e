"""A player's unranked games of dailies: further tries before the close, and games from the archive after it."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from sqlalchemy import update

from app.contests.queries import closes_after
from app.db.transaction import Transaction, select_fields
from app.games.queries import GAME_ROWS, load_cards
from app.games.rows import GameRow, StoredGame
from app.games.tables import games


class UnrankedWin(NamedTuple):
    id: str
    daily: str
    finished_at: int
    local_date: date | None
    is_in_time: bool
    """Whether it was a further try, and came before the close."""
    cards: int
    final_score: int
    clock_ms: int


_IS_IN_TIME = (games.c.origin == "retry") & closes_after(games.c.daily, games.c.finished_at)
_WINS = select_fields(games, UnrankedWin._fields, is_in_time=_IS_IN_TIME)


def unranked_wins(tx: Transaction, player_id: str, dailies: Collection[str] | None) -> list[UnrankedWin]:
    """Of these dailies, or of all. Oldest first."""
    which = games.c.daily.is_not(None) if dailies is None else games.c.daily.in_(dailies)
    theirs = _WINS.where(games.c.player_id == player_id, which, games.c.status == "won")
    return tx.all(UnrankedWin, theirs.order_by(games.c.finished_at))


def find_unfinished(tx: Transaction, player_id: str, daily: str) -> StoredGame | None:
    theirs = GAME_ROWS.where(games.c.player_id == player_id, games.c.daily == daily, games.c.status == "playing")
    row = tx.first(GameRow, theirs.order_by(games.c.created_at.desc()).limit(1))
    return row and load_cards(tx, row)


def next_try_to_check(tx: Transaction) -> GameRow | None:
    """A further try that has ended, or whose daily has closed, since the check for scouting last saw it."""
    due = GAME_ROWS.where(games.c.scout_check_at <= tx.now)
    return tx.first(GameRow, due.order_by(games.c.scout_check_at).limit(1))


def note_try_checked(tx: Transaction, row: GameRow) -> None:
    """Unless it has ended meanwhile."""
    tx.execute(update(games).filter_by(id=row.id, status=row.status).values(scout_check_at=None))
