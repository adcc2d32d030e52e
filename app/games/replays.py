"""A finished game as something to watch. Callers check the embargo first."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import to_json

from app.db.transaction import Transaction
from app.games.queries import read_log
from app.games.rows import LoggedMove, Status, StoredGame
from app.games.views import frames
from app.languages import said
from app.players.queries import Player, get_player
from app.players.schemas import PlayerBadge
from app.schemas import Json
from klondike_engine.formats.record import read_record
from klondike_engine.messages import Language
from klondike_engine.rules.game import MAX_MOVES_IN_GAME, Game
from klondike_engine.rules.notation import Move

_NO_RESULT = {"score": None, "elapsed_ms": None}


class Recording(NamedTuple):
    """A game with its times, be it stored or the house's."""

    game: Game
    log: list[LoggedMove]
    player: PlayerBadge
    status: Status
    elapsed_ms: int
    seed: str | None = None
    setup: Sequence[Move] = ()


def _replay(game: Game, log: list[LoggedMove], about: Json) -> bytes:
    """A `schemas.Replay`. It is encoded here, off the event loop, as a long game's runs to megabytes."""
    replay = {
        "rules": game.rules.fields(),
        "deck": " ".join(game.deck),
        "setup": [],
        **about,
        "moves": [entry._asdict() for entry in log],
        "frames": frames(game, times=[0, *(entry.elapsed_ms for entry in log)]),
    }
    return to_json(replay)


def recording_of(tx: Transaction, stored: StoredGame, player: Player) -> Recording:
    row = stored.row
    log, badge = read_log(tx, row), PlayerBadge.of(player)
    return Recording(stored.game, log, badge, row.status, row.clock_ms, row.seed, row.setup_moves)


def replay_of_recording(recording: Recording, language: Language) -> bytes:
    about = recording._asdict()
    game, log = about.pop("game"), about.pop("log")
    player = recording.player.model_copy(update={"name": said(recording.player.name, language)})
    return _replay(game, log, about | {"player": player, "score": game.score(recording.elapsed_ms)})


def replay_of_game(tx: Transaction, stored: StoredGame, language: Language, shown_as: Player | None = None) -> bytes:
    return replay_of_recording(recording_of(tx, stored, shown_as or get_player(tx, stored.row.player_id)), language)


def replay_of_record(record: bytes) -> bytes:
    return replay_of_line(read_record(record, MAX_MOVES_IN_GAME))


def replay_of_line(game: Game) -> bytes:
    """Of moves that have no player and no times."""
    log = [LoggedMove(number, move, 0) for number, move in enumerate(game.log(), 1)]
    return _replay(
        game, log, {"seed": None, "status": "won" if game.is_won else "resigned", "player": None} | _NO_RESULT
    )
