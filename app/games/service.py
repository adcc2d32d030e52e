"""What a player can do with a game, moves aside."""

from collections.abc import Collection
from itertools import accumulate

from sqlalchemy import delete, func, select, update

from app.contests.rows import Contest
from app.contests.service import add_seats, forget_games, lock_contests
from app.db.transaction import Transaction
from app.errors import ConflictError, InvalidError
from app.games.queries import find_attempt, get_game, load_cards, lock_rows
from app.games.rows import PRACTICE, Origin, StoredGame
from app.games.schemas import Retry
from app.games.store import Deal, begin_games, deal_of, end_games, save_row
from app.games.tables import games
from app.games.views import game_view, require_playing, stale_version
from app.players.service import lock_player
from klondike_engine.messages import Message
from klondike_engine.rules.game import MAX_MOVES_IN_GAME

_MOVES_IN_A_USUAL_GAME = 150


def create_game(tx: Transaction, player_id: str, deal: Deal, wait_for_move: bool) -> StoredGame:
    lock_player(tx, player_id)
    return begin_games(tx, [player_id], deal, wait_for_move=wait_for_move)[0]


def begin_attempt(tx: Transaction, player_id: str, contest: Contest, origin: Origin) -> tuple[StoredGame, bool]:
    """The player's one game in a contest, and whether it is new."""
    lock_player(tx, player_id)
    begun = find_attempt(tx, contest.id, player_id)
    return begun or begin_games(tx, [player_id], deal_of(contest, origin), contest)[0], begun is None


def _lock_at(tx: Transaction, game_id: str, player_id: str, version: int | None) -> StoredGame:
    """With a version, a request that arrives late cannot end a game that the player has gone on with."""
    stored = get_game(tx, game_id, player_id, lock=True)
    if stored.row.status == "playing" and version not in (None, stored.row.version):
        raise stale_version(stored.row.version, game=game_view(stored))
    return stored


def resign(tx: Transaction, game_id: str, player_id: str, version: int | None) -> StoredGame:
    return end_games(tx, [require_playing(_lock_at(tx, game_id, player_id, version))])[game_id]


def set_paused(tx: Transaction, game_id: str, player_id: str, paused: bool, grace: bool = False) -> StoredGame:
    row, game, now = require_playing(get_game(tx, game_id, player_id, lock=True))
    if row.contest is not None:
        raise ConflictError("clock_never_pauses", Message("The clock of a ranked game never pauses."))
    if paused:
        row = row.paused(now, grace=grace)
    elif row.clock_since is None and row.clock_started:
        row = row.resumed(now)
    save_row(tx, row)
    return StoredGame(row, game, now)


def retry(tx: Transaction, game_id: str, player_id: str, choice: Retry) -> StoredGame:
    """A new game on the same deal, standing as the old one stood after `from_move` moves."""
    lock_player(tx, player_id)
    stored = _lock_at(tx, game_id, player_id, choice.version)
    row, game, _ = stored
    stored.refuse_if_embargoed()
    if choice.from_move > (last := min(game.version - game.is_won, MAX_MOVES_IN_GAME - 1)):
        raise InvalidError("invalid_request", Message("This game can be retried from move 0 to {last}.", last=last))
    if row.status == "playing":
        end_games(tx, [stored])
    opening = [move for _, move in game.at_version(choice.from_move).standing()]
    origin = row.origin if row.origin in PRACTICE else "retry"
    deal = Deal(game.rules, game.deck, origin, row.seed, row.seed_is_secret, opening, row.setup_moves, row.dealt_before)
    deal = deal._replace(daily=row.contest if row.origin == "daily" else row.daily)
    return begin_games(tx, [player_id], deal, wait_for_move=choice.wait_for_move)[0]


def count_hint(tx: Transaction, game_id: str, version: int) -> None:
    first = func.coalesce(games.c.first_hint_version, version)
    tx.execute(update(games).filter_by(id=game_id).values(hints=games.c.hints + 1, first_hint_version=first))


def note_par(tx: Transaction, game_id: str, moves: int) -> None:
    tx.execute(update(games).filter_by(id=game_id).values(par=moves))


def note_review_seen(tx: Transaction, game_id: str) -> None:
    tx.execute(update(games).filter_by(id=game_id, review_seen=False).values(review_seen=True))


def lock_all_games(tx: Transaction, player_id: str) -> None:
    tx.execute(select(games.c.id).filter_by(player_id=player_id).order_by(games.c.id).with_for_update())


def delete_some_games(tx: Transaction, size: int, player_id: str) -> bool:
    """A step of deleting a player. Returns whether there were any."""
    oldest = select(games.c.id, games.c.version, games.c.contest).filter_by(player_id=player_id)
    rows = tx.execute(oldest.order_by(games.c.created_at).limit(size)).all()
    moves_so_far = accumulate(row.version for row in rows)
    rows = rows[: max(1, sum(total <= size * _MOVES_IN_A_USUAL_GAME for total in moves_so_far))]
    chosen = games.c.id.in_([row.id for row in rows])
    tx.execute(select(games.c.id).where(chosen).order_by(games.c.id).with_for_update())
    tx.execute(delete(games).where(chosen))
    forget_games(tx, player_id, [row.contest for row in rows if row.contest])
    return bool(rows)


def leave_contests(tx: Transaction, player_id: str, contest_ids: Collection[str]) -> None:
    """Lock these contests, and resign the player's games in them. A game still in its countdown is taken back."""
    rows = lock_rows(tx, games.c.player_id == player_id, games.c.contest.in_(contest_ids), games.c.status == "playing")
    lock_contests(tx, contest_ids)
    if unopened := {row.id: row.contest for row in rows if row.contest and not row.is_dealt(tx.now)}:
        tx.execute(delete(games).where(games.c.id.in_(unopened)))
        add_seats(tx, unopened.values(), -1)
    end_games(tx, [load_cards(tx, row) for row in rows if row.id not in unopened])


def call_time(tx: Transaction, contest_ids: Collection[str]) -> int:
    """Make the open games of these contests overdue, and return the instant."""
    playing = (games.c.contest.in_(contest_ids), games.c.status == "playing")
    tx.execute(select(games.c.id).where(*playing).order_by(games.c.id).with_for_update())
    now = tx.clock()  # read only now, so that no move that the locks waited for is later
    tx.execute(update(games).where(*playing, games.c.deadline > now).values(deadline=now, check_at=now))
    return now
