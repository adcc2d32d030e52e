"""Fair hints, which know what the player knows, and solver hints, which know every card."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from klondike_engine.blind.chances import QUICK, Forecast
from klondike_engine.blind.player import suggest_line
from klondike_engine.coach import claims
from klondike_engine.coach.claims import Claim
from klondike_engine.coach.finishing import finishing_moves
from klondike_engine.coach.lines import TURNS, play_of
from klondike_engine.coach.mistakes import has_seen_all, object_to
from klondike_engine.coach.plans import plan_of, story_of
from klondike_engine.coach.stuck import is_stuck
from klondike_engine.coach.themes import Theme, theme_of
from klondike_engine.coach.wording.reason import Reason
from klondike_engine.errors import IllegalMoveError
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import DRAW, RECYCLE, UNDO, Move, split_move
from klondike_engine.rules.safety import safe_moves
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.par import shorten
from klondike_engine.solver.solve import solve
from klondike_engine.solver.verdict import Verdict

_LATEST_PLANS = 30  # enough moves to bring up any card of the stock, and play it
_SHARE_FOR_SHORTENING = 0.25
_TRAP_LOSS = 0.08


@dataclass(frozen=True)
class Hint:
    move: Move | None
    reason: Reason
    verdict: Verdict | None = None
    line: tuple[Move, ...] = ()
    """A solver hint's whole win, beginning with `move`. It names unseen cards: keep it from the player."""
    theme: Theme | None = None
    """The kind of mistake that the reason warns of."""


def fair_hint(game: Game) -> Hint:
    """Depends only on the cards seen and the moves made. Followed move by move, it never goes round in circles."""
    if game.is_won:
        return Hint(None, Reason(game.rules, claims.Won(game.version)))
    if is_stuck(game):
        return Hint(None, _dead_end(game, claims.Stuck(game.version)))
    line = fair_line(game)
    if not line:
        return Hint(None, _dead_end(game, claims.NoPlan(game.version)))
    if trap := _trap(game, line):
        harm, plan = story_of(game, trap.play.move, line)
        advice = [claim for claim in plan.advice if not isinstance(claim, claims.Waits)]  # the warning says that
        why = harm or claims.Outplayed(game.version, trap.play, trap.loss)
        return Hint(line[0], Reason(game.rules, *advice, trap, why), theme=theme_of(harm))
    return Hint(line[0], Reason(game.rules, *plan_of(game, line).advice))


def _trap(game: Game, line: list[Move]) -> claims.Tempts | None:
    """The worst of the moves that look like progress, if a review would call it a mistake."""
    rules, seen = game.rules, game.seen_position()
    plays = {move: play_of(seen, move) for move in game.legal_moves() if move not in (UNDO, *TURNS, line[0])}
    tempting = [move for move, play in plays.items() if play.area == "waste" or play.to == "home" or play.depth]
    if not tempting or has_seen_all(game):
        return None
    forecast = Forecast(rules)
    chance, move = min((forecast.chance(seen, QUICK, after=move), move) for move in tempting)
    objection = forecast.chance(seen, QUICK) - chance >= _TRAP_LOSS and object_to(forecast, game, move, line)
    return claims.Tempts(game.version, plays[move], objection.loss) if objection else None


def fair_line(game: Game) -> list[Move] | None:
    """The moves that fair hints would give next, up to one that shows a new card or wins."""
    return finishing_moves(game) or _blind_line(game)


def _blind_line(game: Game) -> list[Move] | None:
    """What is left of the earliest plan of the blind player's that the moves since have kept to.

    Asked afresh after each move, it might swing between two plans for ever.
    """
    for start in _planning_points(game):
        plan, played = suggest_line(game.rules, start.seen_position(), quickly=True) or [], game.log(start.version)
        if len(plan) > len(played) and plan[: len(played)] == played:
            only_looks = game.rules.passes is None and set(plan) <= {DRAW, RECYCLE}
            return (only_looks and _obvious_line(game)) or plan[len(played) :]
    return None


def _obvious_line(game: Game) -> list[Move] | None:
    """A safe card to send home, or a card to turn up.

    The blind player looks through the stock before it touches anything, which is odd advice with an Ace in plain view.
    """
    position = game.position
    depths = {up[0]: len(down) for down, up in zip(position.down, position.up, strict=True) if down}
    turning = {
        move: depths[card] for move in game.legal_moves() if "-t" in move and (card := split_move(move)[0]) in depths
    }
    return safe_moves(game.rules, position)[:1] or sorted(turning, key=turning.__getitem__)[-1:] or None


def _planning_points(game: Game) -> list[Game]:
    """The game after its last new card or undo, and after each of its latest moves since."""
    games = [game]
    while games[-1].last_move != UNDO and (earlier := games[-1].previous) and earlier.seen == game.seen:
        games.append(earlier)
    first = games.pop()
    return [first, *reversed(games[:_LATEST_PLANS])]


def solver_hint(game: Game, budget: Budget, line: Sequence[Move] = ()) -> Hint:
    """Whether the game can still be won, and the first move of a short win.

    Two searches from neighbouring positions may find wins that undo each other's first move, or the second
    may run out of time. So pass what is left of the last hint's `line`: it is followed while it still wins.
    """
    rules, at = game.rules, game.version
    if game.is_won:
        return Hint(None, Reason(rules, claims.Won(at)), "winnable")
    verdict: Verdict
    verdict, win = ("winnable", line) if _wins(game, line) else _short_win(game, budget)
    if win:
        reason = Reason(rules, claims.Winnable(at, tuple(win)), *plan_of(game, win).advice)
        return Hint(win[0], reason, "winnable", tuple(win))
    if verdict == "unwinnable":
        return Hint(None, _dead_end(game, claims.Unwinnable(at)), verdict)
    if guess := _blind_line(game):
        return Hint(guess[0], Reason(rules, claims.TooHard(at), *plan_of(game, guess).advice), verdict)
    return Hint(None, Reason(rules, claims.TooHard(at)), verdict)


def _short_win(game: Game, budget: Budget) -> tuple[Verdict, Sequence[Move]]:
    if is_stuck(game):
        return "unwinnable", ()
    solution = solve(game.rules, game.position, budget.at_most(budget.seconds * (1 - _SHARE_FOR_SHORTENING)))
    if solution.moves is None:
        return solution.verdict, ()
    shortening = budget.at_most(budget.seconds * _SHARE_FOR_SHORTENING)
    return "winnable", shorten(game.rules, game.position, solution.moves, shortening).moves


def _wins(game: Game, line: Sequence[Move]) -> bool:
    with suppress(IllegalMoveError):
        return UNDO not in line and game.play_all(line).is_won
    return False


def _dead_end(game: Game, why: Claim) -> Reason:
    return Reason(game.rules, why, claims.WaysOut(game.version, UNDO in game.legal_moves()))
