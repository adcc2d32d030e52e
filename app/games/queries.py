"""Reading games, and rebuilding their cards from their logs."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, Exists, Select, bindparam, case, exists, func, or_, select

from app.contests.embargo import embargo_end
from app.contests.queries import closes_after
from app.db.counting import count_by_day
from app.db.dialects import as_given, given_rows
from app.db.transaction import Transaction, select_fields
from app.errors import NotFoundError
from app.games.cache import GameCache
from app.games.rows import PRACTICE, GameRow, LoggedMove, Status, StoredGame
from app.games.tables import games, moves
from app.paging import newest
from app.rulebook.encoding import decode_rules
from klondike_engine.messages import Message
from klondike_engine.rules.game import Game

NO_SUCH_GAME = Message("There is no such game.")

WAS_PLAYED = (games.c.version > games.c.opening_moves) | games.c.contest.is_not(None)
"""A casual deal that the player only looked at is no game."""

IS_ON_RECORD = games.c.origin.not_in(PRACTICE)

GAME_ROWS = select_fields(games, GameRow._fields, embargo_until=embargo_end(games.c.deck, games.c.created_at))
_OWN = GAME_ROWS.where(games.c.id == bindparam("id"), games.c.player_id == bindparam("player_id"))
_LOG = (
    select_fields(moves, LoggedMove._fields)
    .where(moves.c.game_id == bindparam("game_id"), moves.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(moves.c.number)
)


class Progress(NamedTuple):
    """How far a contest's game has come, with nothing about its cards."""

    id: str
    contest: str
    player_id: str
    status: Status
    cards: int
    face_down: int | None
    version: int
    final_score: int | None
    elapsed_ms: int | None
    """None until the game is over."""


_PROGRESS = select_fields(games, Progress._fields, elapsed_ms=case((games.c.status != "playing", games.c.clock_ms)))


def first_hint_version(tx: Transaction, game_id: str) -> int | None:
    """How many moves the game had when its first hint was taken. None if none was."""
    version: int | None = tx.scalar(select(games.c.first_hint_version).filter_by(id=game_id))
    return version


def read_log(tx: Transaction, row: GameRow, since: int = 0) -> list[LoggedMove]:
    between = {"game_id": row.id, "first": since + 1, "last": row.version}
    # Selected in the order of its fields, which is quicker than by name.
    return list(map(LoggedMove._make, tx.execute(_LOG, between).all())) if since < row.version else []


def load_cards(tx: Transaction, row: GameRow, *, keep: bool = True) -> StoredGame:
    """Never call this for a game whose moves this transaction has added: they would be cached uncommitted.

    Work on thousands of games does not `keep` them, or it would push those in play out of the cache.
    """
    cache = tx.caches[GameCache]
    game = cache.get(row.id)
    if game is None:
        game = Game.set_up(decode_rules(row.rules), tuple(row.deck.split()), row.setup_moves)
    elif game.version >= row.version:
        # A reader's snapshot can be older than what the writer has just committed.
        return StoredGame(row, game.at_version(row.version), tx.now)
    stored = StoredGame(row, game.play_all(logged.move for logged in read_log(tx, row, game.version)), tx.now)
    if keep:
        cache.add(stored)
    return stored


def get_game(tx: Transaction, game_id: str, player_id: str, *, lock: bool = False) -> StoredGame:
    """Another player's game is not found, nor is one whose countdown is still running."""
    row = tx.first(GameRow, _OWN.with_for_update() if lock else _OWN, {"id": game_id, "player_id": player_id})
    if row is None or not row.is_dealt(tx.now):
        raise NotFoundError(NO_SUCH_GAME)
    return load_cards(tx, row)


def lock_rows(tx: Transaction, *conditions: ColumnElement[bool]) -> list[GameRow]:
    return tx.all(GameRow, GAME_ROWS.where(*conditions).order_by(games.c.id).with_for_update())


def _latest(
    tx: Transaction, player_id: str, limit: int, *which: ColumnElement[bool], before: tuple[int, str] | None = None
) -> list[GameRow]:
    theirs = GAME_ROWS.where(games.c.player_id == player_id, *which)
    return tx.all(GameRow, newest(theirs, (games.c.created_at, games.c.id), limit, before))


def newest_first(
    tx: Transaction,
    player_id: str,
    limit: int,
    before: tuple[int, str] | None,
    status: Status | None = None,
    played: bool = False,
    practice: bool = False,
) -> Iterator[StoredGame]:
    """Each is loaded when it is asked for, since a long game takes megabytes."""
    is_dealt = games.c.opens_at.is_(None) | (games.c.opens_at <= tx.now)
    filters = [(games.c.status == status, status is not None), (WAS_PLAYED, played), (IS_ON_RECORD, not practice)]
    which = (condition for condition, applies in filters if applies)
    return (load_cards(tx, row) for row in _latest(tx, player_id, limit, is_dealt, *which, before=before))


def latest_finished(tx: Transaction, player_id: str, limit: int, fewest_moves: int) -> list[GameRow]:
    """Newest first, without those that began in mid-game."""
    is_whole = (games.c.status != "playing") & (games.c.opening_moves == 0)
    return _latest(tx, player_id, limit, is_whole, games.c.version >= fewest_moves, IS_ON_RECORD)


def latest_losses(tx: Transaction, player_id: str, limit: int) -> list[GameRow]:
    return _latest(tx, player_id, limit, games.c.status.in_(("resigned", "expired")), WAS_PLAYED, IS_ON_RECORD)


def find_rows(tx: Transaction, ids: Collection[str]) -> dict[str, GameRow]:
    return {row.id: row for row in tx.all(GameRow, GAME_ROWS.where(games.c.id.in_(ids)))}


def find_attempt(tx: Transaction, contest_id: str, player_id: str) -> StoredGame | None:
    row = tx.first(GameRow, GAME_ROWS.where(games.c.contest == contest_id, games.c.player_id == player_id))
    return row and load_cards(tx, row)


def lock_attempts(tx: Transaction, whose: Collection[tuple[str, str]]) -> list[StoredGame]:
    """The unfinished games of these contests and players."""
    theirs = or_(*((games.c.contest == contest) & (games.c.player_id == player) for contest, player in whose))
    return [load_cards(tx, row) for row in lock_rows(tx, theirs, games.c.status == "playing")]


def progress_in(tx: Transaction, contest_ids: Collection[str], player_id: str | None = None) -> list[Progress]:
    """Everyone's, or one player's."""
    query = _PROGRESS.where(games.c.contest.in_(contest_ids))
    return tx.all(Progress, query if player_id is None else query.filter_by(player_id=player_id)) if contest_ids else []


def has_game_under_way(tx: Transaction, contest_id: str) -> bool:
    """One that has a move, and is not over."""
    theirs = select(games.c.id).filter_by(contest=contest_id).where(games.c.check_at.is_not(None), games.c.version > 0)
    return tx.scalar(theirs.limit(1)) is not None


def count_games(tx: Transaction, contest_ids: Collection[str]) -> Counter[str]:
    query = (
        select(games.c.contest, func.count().label("games"))
        .where(games.c.contest.in_(contest_ids))
        .group_by(games.c.contest)
    )
    return Counter({row.contest: row.games for row in tx.execute(query)} if contest_ids else {})


def games_by_day(tx: Transaction, since: date) -> Counter[date]:
    return count_by_day(tx, games.c.created_at, since, WAS_PLAYED)


def contests_with_overdue_games(tx: Transaction, contest_ids: Collection[str]) -> set[str]:
    asked = given_rows(tx.dialect.name, games.c.contest)
    is_overdue = exists().where(games.c.contest == asked.c.contest, games.c.check_at <= tx.now)
    return set(tx.scalars(select(asked.c.contest).where(is_overdue), as_given([(each,) for each in contest_ids])))


def unfinished_dailies(tx: Transaction, player_id: str) -> dict[str, str]:
    """The ids of the games, by their contests' ids."""
    query = select(games.c.contest, games.c.id).filter_by(player_id=player_id, origin="daily")
    query = query.where(games.c.check_at.is_not(None))  # which has an index, as the status has not
    return {row.contest: row.id for row in tx.execute(query)}


def in_open_contests(tx: Transaction, player_id: str) -> list[GameRow]:
    """Further tries too."""
    is_open = closes_after(func.coalesce(games.c.contest, games.c.daily), tx.now)
    return tx.all(GameRow, GAME_ROWS.where(games.c.player_id == player_id, is_open))


class Reviewable(NamedTuple):
    game_id: str
    is_seen: bool
    """Whether the player has opened its review, or dismissed the notice of it."""


def reviews_seen(tx: Transaction, player_id: str, contest_ids: Collection[str]) -> dict[str, Reviewable]:
    """The player's games in these contests, by contest."""
    theirs = select(games.c.contest, games.c.id, games.c.review_seen).filter_by(player_id=player_id)
    rows = tx.execute(theirs.where(games.c.contest.in_(contest_ids)))
    return {row.contest: Reviewable(row.id, row.review_seen) for row in rows}


def game_exists(game_id: ColumnElement[str]) -> Exists:
    return exists().where(games.c.id == game_id)


def game_ids_of(player_id: str) -> Select[str]:
    return select(games.c.id).filter_by(player_id=player_id)


def players_who_played(tx: Transaction, ids: Collection[str]) -> set[str]:
    return _players_with_a_game(tx, ids, WAS_PLAYED)


def players_dealt_since(tx: Transaction, ids: Collection[str], since: int) -> set[str]:
    return _players_with_a_game(tx, ids, games.c.created_at > since)


def _players_with_a_game(tx: Transaction, ids: Collection[str], condition: ColumnElement[bool]) -> set[str]:
    return set(tx.scalars(select(games.c.player_id).distinct().where(games.c.player_id.in_(ids), condition)))


def last_played(player_id: ColumnElement[str]) -> Select[int]:
    return select(func.max(games.c.active_at)).where(games.c.player_id == player_id)
