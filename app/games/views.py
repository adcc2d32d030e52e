"""What a player may see of a stored game. Each reply is built from allowed fields; nothing is blanked."""

from collections.abc import Sequence
from functools import lru_cache

from app.clock import optional_rfc3339, rfc3339
from app.errors import ConflictError
from app.games.rows import StoredGame
from app.rulebook.encoding import decode_rules
from app.schemas import Json
from klondike_engine.coach.finishing import can_finish
from klondike_engine.coach.stuck import is_stuck
from klondike_engine.messages import Message
from klondike_engine.rules.game import Game
from klondike_engine.rules.ruleset import FieldValue
from klondike_engine.rules.view import table_view

GAME_OVER = Message("This game is over.")


@lru_cache(maxsize=1024)
def _rule_fields(encoded: str) -> dict[str, FieldValue]:
    return decode_rules(encoded).fields()


def game_view(stored: StoredGame) -> Json:
    """A `schemas.GameView`, as plain data: validating it on every move would cost more than the move."""
    row, game, now = stored
    playing = row.status == "playing"
    revealed = not (playing or stored.is_embargoed)
    elapsed_ms, legal_moves = row.elapsed_ms(now), game.legal_moves() if playing else []
    can_send_home = "-f" in "".join(legal_moves)  # then it is not stuck, which spares a search
    return {
        "id": row.id,
        "version": row.version,
        "opening_moves": row.opening_moves,
        "status": row.status,
        "rules": _rule_fields(row.rules),
        **table_view(game.with_every_card_seen() if row.origin == "offline" else game),
        "legal_moves": legal_moves,
        "score": game.score(elapsed_ms),
        "points": game.position.points,
        "undos": game.undos,
        "hints": row.hints,
        "elapsed_ms": elapsed_ms,
        "clock_started": row.clock_started,
        "paused": playing and row.clock_since is None and row.clock_started,
        "stuck": playing and not can_send_home and is_stuck(game),
        "can_finish": playing and can_finish(game),
        "seed": row.seed if revealed or not row.seed_is_secret else None,
        "deck": row.deck if revealed else None,
        "origin": row.origin,
        "may_set_best": row.may_set_best,
        "contest": row.contest,
        "daily": row.daily,
        "live": row.opens_at is not None,
        "deadline": optional_rfc3339(row.deadline),
        "embargo_until": optional_rfc3339(stored.embargo_until),
        "created_at": rfc3339(row.created_at),
        "finished_at": optional_rfc3339(row.finished_at),
    }


def require_playing(stored: StoredGame) -> StoredGame:
    if stored.row.status != "playing":
        raise ConflictError("game_over", GAME_OVER, game=game_view(stored))
    return stored


def stale_version(version: int, **members: object) -> ConflictError:
    message = Message("The game has gone on to version {version}, which is not the one that you sent.", version=version)
    return ConflictError("stale_version", message, **members)


def frames(game: Game, since: int = 0, times: Sequence[int] = ()) -> list[Json]:
    """The table at each version from `since` on. `times[n]` is when version n was reached, if that is known."""
    return [
        {**table_view(step), "score": step.score(times[step.version] if times else 0)} for step in game.history(since)
    ]
