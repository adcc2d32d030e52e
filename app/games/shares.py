"""Links to finished games. Whether one may be opened is decided each time, since bans and embargoes come and go."""

from typing import NamedTuple

from sqlalchemy import delete, update

from app.clock import rfc3339
from app.contests.embargo import open_challenges_on
from app.contests.queries import find_result, results_in
from app.db.dialects import insert_new
from app.db.ids import new_id
from app.db.transaction import Transaction, select_fields
from app.errors import ForbiddenError, InvalidError, NotFoundError
from app.games.queries import GAME_ROWS, get_game, load_cards
from app.games.rows import PRACTICE, GameRow, StoredGame
from app.games.tables import games, shared_games
from app.paging import newest
from app.players.queries import get_player
from klondike_engine.messages import Message


class Share(NamedTuple):
    code: str
    game_id: str
    created_at: int


_SHARES = select_fields(shared_games, Share._fields)


def share_game(tx: Transaction, game_id: str, player_id: str) -> tuple[Share, StoredGame]:
    """Asking again gives the same link."""
    stored = get_game(tx, game_id, player_id, lock=True).require_revealed()
    if stored.row.origin in PRACTICE:
        raise InvalidError("invalid_request", Message("A puzzle or a lesson cannot be shared."))
    if _is_hidden(tx, stored.row):
        raise ForbiddenError("result_hidden", Message("This result is hidden, so its game cannot be shared."))
    _refuse_during_challenge(tx, stored.row, None)
    new = Share(new_id(), game_id, tx.now)
    tx.execute(insert_new(tx, shared_games), new._asdict())
    return tx.all(Share, _SHARES.filter_by(game_id=game_id))[0], stored


def withdraw_share(tx: Transaction, game_id: str) -> None:
    tx.execute(delete(shared_games).filter_by(game_id=game_id))


def move_share(tx: Transaction, game_id: str, copy_id: str) -> None:
    tx.execute(update(shared_games).filter_by(game_id=game_id).values(game_id=copy_id))


def shares_of(tx: Transaction, player_id: str, limit: int | None, before: tuple[int, str] | None) -> list[Share]:
    """Newest first."""
    theirs = _SHARES.join(games).where(games.c.player_id == player_id)
    return tx.all(Share, newest(theirs, (shared_games.c.created_at, shared_games.c.code), limit, before))


def open_shared(tx: Transaction, code: str, reader_id: str | None) -> StoredGame:
    """The game behind a link. One that is withdrawn, hidden or a banned player's is as if it had never been."""
    row = tx.first(GameRow, GAME_ROWS.join(shared_games).where(shared_games.c.code == code))
    if row is None or _is_hidden(tx, row) or not get_player(tx, row.player_id).may_be_shown:
        raise NotFoundError(Message("There is no game at this link. It may have been withdrawn."))
    _refuse_during_challenge(tx, row, reader_id)
    return load_cards(tx, row).require_revealed()


def _is_hidden(tx: Transaction, row: GameRow) -> bool:
    result = find_result(tx, row.contest, row.player_id) if row.contest else None
    return result is not None and result.hidden


def _refuse_during_challenge(tx: Transaction, row: GameRow, reader_id: str | None) -> None:
    """A challenge is to be played blind. Only the sharer's own count, or anyone could shut a link by making one."""
    closes = {} if row.origin == "daily" else open_challenges_on(tx, row.deck)  # a closed daily is public anyway
    own, readers = (
        {each.contest_id for each in results_in(tx, closes, who)} for who in (row.player_id, reader_id or "")
    )
    if own - readers:
        message = Message("This deal is in an open challenge, so its cards stay secret until that closes.")
        raise ForbiddenError("embargoed", message, until=rfc3339(max(closes[each] for each in own - readers)))
