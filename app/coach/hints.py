"""Fair hints, which know what the player knows, and solver hints, which know every card."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from app.coach.outlook import finishing_moves, is_stuck
from app.coach.reasons import explain
from app.engine.errors import IllegalMoveError
from app.engine.game import Game
from app.engine.notation import UNDO, Move
from app.solver import heuristic
from app.solver.solve import solve
from app.solver.verdict import Verdict

_SOLVER_SECONDS = 0.8
_ALREADY_WON = "The game is already won."


@dataclass(frozen=True)
class Hint:
    move: Move | None
    reason: str
    verdict: Verdict | None = None
    line: tuple[Move, ...] = ()
    """A solver hint's whole win, beginning with `move`. It names unseen cards: keep it from the player."""


def fair_hint(game: Game) -> Hint:
    """Depends only on the cards seen and the moves made. Followed move by move, it never goes round in circles."""
    if game.is_won:
        return Hint(None, _ALREADY_WON)
    line = finishing_moves(game) or heuristic.suggest_line(game.rules, game.seen_position())
    if not line:
        return Hint(None, f"No move makes progress from here. {_ways_out(game)}")
    return Hint(line[0], explain(game, line))


def solver_hint(game: Game, *, line: Sequence[Move] = (), memory_mb: int = 256) -> Hint:
    """Whether the game can still be won, and the first move of a win.

    Two searches from neighbouring positions may find wins that undo each other's first move, or the second
    may run out of time. So pass what is left of the last hint's `line`: it is followed while it still wins.
    """
    if game.is_won:
        return Hint(None, _ALREADY_WON, "winnable")
    win = line if _wins(game, line) else finishing_moves(game)
    verdict: Verdict = "unwinnable"
    if not win and not is_stuck(game):
        solution = solve(game.rules, game.position, seconds=_SOLVER_SECONDS, memory_mb=memory_mb)
        verdict, win = solution.verdict, solution.moves
    if win:
        return Hint(win[0], f"This game can still be won. {explain(game, win)}", "winnable", tuple(win))
    if verdict == "unwinnable":
        return Hint(None, f"This game cannot be won from here. {_ways_out(game)}", verdict)
    doubt = "The solver could not tell in time whether this game can be won."
    if guess := heuristic.suggest_line(game.rules, game.seen_position()):
        return Hint(guess[0], f"{doubt} {explain(game, guess)}", verdict)
    return Hint(None, doubt, verdict)


def _wins(game: Game, line: Sequence[Move]) -> bool:
    with suppress(IllegalMoveError):
        return UNDO not in line and game.play_all(line).is_won
    return False


def _ways_out(game: Game) -> str:
    undo = "undo, " if UNDO in game.legal_moves() else ""
    return f"You can {undo}try the deal again or resign."
