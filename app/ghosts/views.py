"""A recorded game as a ghost. It is built from two counts and the clock, so no card or move can get into it."""

from app.games.replays import Recording
from app.ghosts.schemas import Ghost, GhostStep
from klondike_engine.rules.game import Game


def ghost_view(ghost_id: str, recording: Recording) -> Ghost:
    times, steps = [0, *(entry.elapsed_ms for entry in recording.log)], []
    game: Game | None = recording.game
    while game is not None:
        cards, face_down = _counts(game)
        if game.previous is None or _counts(game.previous) != (cards, face_down):
            steps.append(GhostStep(elapsed_ms=times[game.version], cards=cards, face_down=face_down))
        game = game.previous
    about = {"id": ghost_id, "kind": ghost_id.partition("-")[0], "player": recording.player}
    return Ghost.model_validate(
        about | {"status": recording.status, "elapsed_ms": recording.elapsed_ms, "steps": steps[::-1]}
    )


def _counts(game: Game) -> tuple[int, int]:
    return game.position.cards_home, game.position.face_down
