"""The dailies that a player has won, and how."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from app.contests.queries import dated_wins_of
from app.dailies.days import Day
from app.dailies.schemas import WinKind
from app.db.transaction import Transaction
from app.games.unranked import UnrankedWin, unranked_wins


class Win(NamedTuple):
    kind: WinKind
    board_date: date
    dated_at: int
    local_date: date | None
    game: UnrankedWin | None = None


def wins_of(tx: Transaction, player_id: str, contest_ids: Collection[str] | None = None) -> dict[str, Win]:
    """The first win of each of these dailies, or of all, by contest. The first is also the best."""
    wins = {
        win.contest_id: Win("ranked", win.board_date, win.dated_at, win.local_date)
        for win in dated_wins_of(tx, player_id, contest_ids)
    }
    for game in unranked_wins(tx, player_id, contest_ids):
        kind: WinKind = "further_try" if game.is_in_time else "archive"
        wins.setdefault(game.daily, Win(kind, Day.of_contest(game.daily).date, game.finished_at, game.local_date, game))
    return wins
