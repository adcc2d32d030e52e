"""A finished game as something to watch. Callers check the embargo first."""

from pydantic_core import to_json

from app.db.transaction import Transaction
from app.games.queries import read_log
from app.games.rows import LoggedMove, StoredGame
from app.games.views import frames
from app.players.queries import Player, get_player
from app.players.schemas import PlayerBadge
from app.schemas import Json
from klondike_engine.formats.record import read_record
from klondike_engine.messages import Language
from klondike_engine.rules.game import MAX_MOVES_IN_GAME, Game

_NO_RESULT = {"score": None, "elapsed_ms": None}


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


def replay_of_game(tx: Transaction, stored: StoredGame, language: Language, shown_as: Player | None = None) -> bytes:
    row = stored.row
    result = {"score": stored.game.score(row.clock_ms), "elapsed_ms": row.clock_ms}
    player = PlayerBadge.of((shown_as or get_player(tx, row.player_id)).named_in(language))
    about = {"seed": row.seed, "setup": row.setup_moves, "status": row.status, "player": player}
    return _replay(stored.game, read_log(tx, row), about | result)


def replay_of_record(record: bytes) -> bytes:
    return replay_of_line(read_record(record, MAX_MOVES_IN_GAME))


def replay_of_line(game: Game) -> bytes:
    """Of moves that have no player and no times."""
    log = [LoggedMove(number, move, 0) for number, move in enumerate(game.log(), 1)]
    return _replay(
        game, log, {"seed": None, "status": "won" if game.is_won else "resigned", "player": None} | _NO_RESULT
    )
