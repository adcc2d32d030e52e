"""Bringing the database back from a time that a wrong clock showed."""

from app.clock import DAY, HOUR, SECOND, date_of, rfc3339
from app.contests import rewind as contests
from app.dailies.service import withdraw_premature
from app.db.clock_mark import MARK_EVERY, dates_served, pull_back, read_mark, set_mark_back
from app.db.engines import DatabaseSetupError
from app.db.transaction import Transaction
from app.games import rewind as games
from app.matches import rewind as matches
from app.players.service import pull_back_guest_checks

_SOON_CAUGHT_UP = HOUR
_MOST_DATES_TAKEN_BACK = 30


def rewind(tx: Transaction) -> int:
    """Returns how far the clock was set back: 0 if it was not."""
    mark = read_mark(tx, lock=True)
    if (back := mark - tx.now) < SECOND:
        return 0
    reached = mark + MARK_EVERY  # a server ran on for a moment after its last mark
    revealed = contests.closing_by(tx, reached)
    if back >= _SOON_CAUGHT_UP:
        _move_back(tx, reached)
    for contest_id in revealed:
        games.close(tx, contest_id)
        contests.close(tx, contest_id)
    set_mark_back(tx)
    return back


def _move_back(tx: Transaction, reached: int) -> None:
    if (days := len(dates_served(tx, since=date_of(tx.now + DAY)))) > _MOST_DATES_TAKEN_BACK:
        raise DatabaseSetupError(
            f"The clock says {rfc3339(tx.now)}, but this site has run on {days} later dates. Nothing was "
            "changed. If the clock is right, restore a backup from before it went wrong."
        )
    withdraw_premature(tx, reached)
    for contest_id in matches.dealt_ahead(tx):
        games.shift(tx, contest_id, tx.now - reached)
        contests.shift(tx, contest_id, tx.now - reached)
    games.pull_back_clocks(tx)
    contests.pull_back_checks(tx)
    matches.pull_back_arenas(tx)
    matches.pull_back_house_games(tx)
    pull_back_guest_checks(tx)
    pull_back(tx)
