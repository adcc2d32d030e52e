"""A recorded game as a ghost. It is built from two counts and the clock, so no card or move can get into it."""

from app.games.replays import Recording
from app.ghosts.schemas import Ghost, GhostStep
from klondike_engine.rules.game import Game


def ghost_view(ghost_id: str, recording: Recording) -> Ghost:
    times = [0, *(entry.elapsed_ms for entry in recording.log)]
    steps = [
        GhostStep(elapsed_ms=times[game.version], cards=game.position.cards_home, face_down=game.position.face_down)
        for game in recording.game.history()
        if game.previous is None or _counts(game.previous) != _counts(game)
    ]
    about = {"id": ghost_id, "kind": ghost_id.partition("-")[0], "player": recording.player}
    return Ghost.model_validate(
        about | {"status": recording.status, "elapsed_ms": recording.elapsed_ms, "steps": steps}
    )


def _counts(game: Game) -> tuple[int, int]:
    return game.position.cards_home, game.position.face_down
