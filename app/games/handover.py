"""Giving one player's games to another. The caller holds both players' locks.

A casual game moves, and keeps its id. A ranked one stays behind its result, and the heir gets an unranked copy.
Puzzles and lessons stay with the rating that they made.
"""

from sqlalchemy import ColumnElement, case, exists, insert, literal, select, update

from app.contests.queries import closes_after, games_with_results
from app.db.transaction import Transaction
from app.games.queries import IS_ON_RECORD, load_cards, lock_rows
from app.games.shares import move_share
from app.games.store import end_games
from app.games.tables import games, moves

_COPY_MARK = "x"
"""A copy's id is its original's and this, so that no game is copied twice. Other ids are shorter."""

# Others know its cards, so it sets no best and earns no trophy. An embargo belongs to the deck, and so comes along.
_UNRANKED = {"origin": "chosen", "dealt_before": True} | dict.fromkeys(
    ("contest", "local_date", "scout_check_at", "opens_at", "deadline")
)


def _is_ranked(player_id: str) -> ColumnElement[bool]:
    """Or tied to a ranked game: a further try at a daily, or the casual game that a challenge was made from."""
    is_further_try = (games.c.origin == "retry") & closes_after(games.c.daily, games.c.created_at)
    return games.c.contest.is_not(None) | is_further_try | games.c.id.in_(games_with_results(player_id))


def resign_ranked(tx: Transaction, player_id: str) -> None:
    """Played on as a casual game, one would show more of a secret deal, out of sight of the check for scouting."""
    rows = lock_rows(tx, games.c.player_id == player_id, games.c.status == "playing", _is_ranked(player_id))
    end_games(tx, [load_cards(tx, row) for row in rows])


def hand_over_some(tx: Transaction, size: int, player_id: str, heir_id: str) -> bool:
    """Returns whether there were any."""
    theirs = select(games.c.id).where(games.c.player_id == player_id, IS_ON_RECORD).limit(size)
    if casual := list(tx.scalars(theirs.where(~_is_ranked(player_id)))):
        lock_rows(tx, games.c.id.in_(casual))
        tx.execute(update(games).where(games.c.id.in_(casual)).values(player_id=heir_id))
        return True
    is_copied = exists().where(games.alias().c.id == games.c.id + _COPY_MARK)
    ranked = list(tx.scalars(theirs.where(_is_ranked(player_id), games.c.status != "playing", ~is_copied)))
    # A closed daily comes as a game from the archive, and so fills the month. An open one is still the heir's to play.
    daily = case((games.c.origin == "daily", games.c.contest), else_=games.c.daily).label("of_daily")
    of_closed = select(games.c.id, daily).where(games.c.id.in_(ranked), ~closes_after(daily, tx.now))
    closed = {row.id: row.of_daily for row in tx.execute(of_closed)}
    for row in tx.execute(select(games).where(games.c.id.in_(ranked))).all():
        copy = {"id": row.id + _COPY_MARK, "player_id": heir_id, "daily": closed.get(row.id)}
        tx.execute(insert(games), row._asdict() | _UNRANKED | copy)
        log = select(literal(copy["id"]), *moves.c["number", "move", "elapsed_ms"]).where(moves.c.game_id == row.id)
        tx.execute(insert(moves).from_select(list(moves.c), log))
        move_share(tx, row.id, copy["id"])  # or nobody would be left who can withdraw it
    return bool(ranked)
