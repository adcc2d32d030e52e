"""Making moves. All the moves waiting at one moment share a SELECT, two writes and a commit."""

from collections.abc import Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

import orjson
from sqlalchemy import Executable, insert, select, update

from app.db.database import Database
from app.db.dialects import as_given, given_rows, packed_rows
from app.db.transaction import Transaction
from app.errors import AppError, ConflictError, InvalidError
from app.games.cache import GameCache
from app.games.queries import GAME_ROWS, load_cards
from app.games.rows import GameRow, StoredGame
from app.games.store import end_games
from app.games.tables import games, moves
from app.games.views import GAME_OVER, game_view, stale_version
from app.players.queries import PLAYING_TOKENS
from app.players.tokens import hash_secret
from app.schemas import Json
from klondike_engine.errors import IllegalMoveError
from klondike_engine.messages import Message
from klondike_engine.rules.game import MAX_MOVES_IN_GAME, Game
from klondike_engine.rules.notation import Move, parse_move

MAX_MOVES_IN_BATCH = 500

_ADVANCING = ("version", "cards", "face_down", "active_at", "clock_since", "was_paused")
_advance_of = attrgetter("id", *_ADVANCING)


class _Request(NamedTuple):
    game_id: str
    token_hash: str
    moves: list[Move]
    version: int | None
    members_only: bool


class Applied(NamedTuple):
    stored: StoredGame
    refusal: AppError | None
    """Returned and not raised, because the legal moves before it are kept."""


def parse_moves(texts: Sequence[str]) -> list[Move]:
    if len(texts) > MAX_MOVES_IN_BATCH:
        sizes = {"limit": MAX_MOVES_IN_BATCH, "size": len(texts)}
        raise InvalidError(
            "batch_too_large", Message("A batch holds up to {limit} moves; this one has {size}.", **sizes)
        )
    return [parse_move(text) for text in texts]


async def make_moves(
    database: Database, token: str, game_id: str, requested: list[Move], version: int | None, members_only: bool = False
) -> Json | None:
    """None, with nothing done, unless the token may play this game."""
    request = _Request(game_id, hash_secret(token), requested, version, members_only)
    outcome = await database.write_batched(_apply_batch, request)
    return None if outcome is None else reply_to(database, outcome)


def reply_to(database: Database, outcome: Applied) -> Json:
    """Call it once the moves are committed."""
    database.caches[GameCache].add(outcome.stored)
    if outcome.refusal is not None:
        outcome.refusal.members["game"] = game_view(outcome.stored)
        raise outcome.refusal
    return game_view(outcome.stored)


class _Statements(NamedTuple):
    lock_owned_games: Executable
    advance_games: Executable
    append_moves: Executable


@cache
def _statements(dialect: str) -> _Statements:
    asked, tokens = given_rows(dialect, games.c.id, PLAYING_TOKENS.c.hash), PLAYING_TOKENS
    owned = (
        GAME_ROWS.add_columns(asked.c.hash, tokens.c.expires_at, tokens.c.guest)
        .join_from(asked, games, games.c.id == asked.c.id)
        .join(tokens, (tokens.c.hash == asked.c.hash) & (tokens.c.player_id == games.c.player_id))
    )
    progress = games.c[_ADVANCING]
    reached = given_rows(dialect, games.c.id, *progress)
    logged = (moves.c.game_id, moves.c.number, moves.c.move, moves.c.elapsed_ms)
    return _Statements(
        packed_rows(dialect, owned.order_by(games.c.id).with_for_update(of=games)),
        update(games).where(games.c.id == reached.c.id).values({column: reached.c[column.key] for column in progress}),
        insert(moves).from_select(logged, select(given_rows(dialect, *logged))),
    )


def _apply_batch(tx: Transaction, requests: list[_Request]) -> list[Applied | None]:
    """None answers a request whose token may not play the game."""
    asked = as_given([(request.game_id, request.token_hash) for request in requests])
    by_guest, before = {}, {}
    for *columns, token_hash, expires_at, guest in orjson.loads(
        tx.execute(_statements(tx.dialect.name).lock_owned_games, asked).scalar_one()
    ):
        row = GameRow._make(columns)  # selected in the order of its fields, which is quicker than by name
        if row.is_dealt(tx.now) and (expires_at is None or tx.now < expires_at):
            by_guest[row.id, token_hash] = guest
            before[row.id] = load_cards(tx, row)

    after = dict(before)
    outcomes: list[Applied | None] = []
    for request in requests:
        guest = by_guest.get((request.game_id, request.token_hash))
        may_play = guest is not None and not (guest and request.members_only)
        outcome = apply_moves(after[request.game_id], request.moves, request.version) if may_play else None
        outcomes.append(outcome)
        if outcome is not None:
            after[request.game_id] = outcome.stored

    _write_moves(tx, before, after)
    if ended := end_games(tx, filter(_must_end, after.values())):
        return [each and Applied(ended.get(each.stored.row.id, each.stored), each.refusal) for each in outcomes]
    return outcomes


def _must_end(stored: StoredGame) -> bool:
    row, game, now = stored
    return row.status == "playing" and (game.is_won or now >= row.expires_at)


def apply_moves(stored: StoredGame, requested: list[Move], version: int | None) -> Applied:
    """Check moves and make them, but write nothing."""
    row, game, now = stored
    seen = game.version if version is None else version
    if 0 <= seen < game.version and game.log(seen)[: len(requested)] == requested:
        return Applied(stored, None)
    if row.status != "playing" or _must_end(stored):
        return Applied(stored, ConflictError("game_over", GAME_OVER))
    if seen != game.version:
        return Applied(stored, stale_version(game.version))
    game, refusal = _play(game, requested)
    if game is not stored.game:
        active_at = max(now, row.active_at)
        if row.clock_since is None:
            row = row.resumed(active_at)
        row = row.reached(game, active_at)
    return Applied(StoredGame(row, game, now), refusal)


def _play(game: Game, requested: list[Move]) -> tuple[Game, AppError | None]:
    for applied, move in enumerate(requested):
        if game.version >= MAX_MOVES_IN_GAME:
            message = Message(
                "A game may have at most {limit} moves. Give this one up, or retry the deal.", limit=MAX_MOVES_IN_GAME
            )
            return game, InvalidError("too_many_moves", message, applied=applied)
        try:
            game = game.play(move)
        except IllegalMoveError as error:
            return game, InvalidError(error.code, error.message, applied=applied)
    return game, None


def _write_moves(tx: Transaction, before: dict[str, StoredGame], after: dict[str, StoredGame]) -> None:
    advances, log = [], []
    for game_id, (row, game, now) in after.items():
        since = before[game_id].row.version
        if row.version > since:
            advances.append(_advance_of(row))
            elapsed_ms = row.elapsed_ms(now)
            for number, move in enumerate(game.log(since), since + 1):
                log.append((game_id, number, move, elapsed_ms))
    if advances:
        statements = _statements(tx.dialect.name)
        tx.execute(statements.advance_games, as_given(advances))
        tx.execute(statements.append_moves, as_given(log))
