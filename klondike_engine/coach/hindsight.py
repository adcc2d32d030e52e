"""A finished game with every card known: could it have been won, which move lost it, and in how few moves?"""

import time
from dataclasses import dataclass

from klondike_engine.coach.stuck import is_stuck
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import Move
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.par import shorten
from klondike_engine.solver.solve import solve
from klondike_engine.solver.verdict import Verdict

_SHARE_FOR_SHORTENING = 0.25
_LINE_SECONDS = 0.15
_PAR_SECONDS = 0.7
_SECONDS_A_POSITION = (0.05, 0.3, 1.5)


@dataclass(frozen=True)
class WinningLine:
    from_move: int
    """How many logged moves come before it."""
    moves: list[Move]


@dataclass(frozen=True)
class DealPar:
    win: list[Move]
    proven: bool


@dataclass(frozen=True)
class Hindsight:
    verdict: Verdict
    """The deal's."""
    final_verdict: Verdict
    """The last position's."""
    line: WinningLine | None = None
    """A win from the last position known to be winnable; None if there is none, or the game was won."""
    lost_by: int | None = None
    """The number of the first move after which the game is known to be lost."""
    par: DealPar | None = None

    @property
    def losing_move(self) -> int | None:
        """The number of the move that turned a winnable position into a lost one, if both are decided."""
        return self.lost_by if self.line and self.lost_by == self.line.from_move + 1 else None


class _Boundary:
    """Closes in on the move that lost: every position before a winnable one is winnable too."""

    def __init__(self, games: list[Game], budget: Budget) -> None:
        self.last_won = -1
        self.first_lost = len(games) - 1 if is_stuck(games[-1]) else len(games)
        self.win: tuple[Move, ...] = ()
        self._games = games
        self._budget = budget
        self._deadline = time.process_time() + budget.seconds * (1 - _SHARE_FOR_SHORTENING)

    def narrow(self, seconds: float) -> None:
        """Try positions for `seconds` each, until only undecided ones border on what is known."""
        undecided: set[int] = set()
        while (index := self._next(undecided)) is not None and (left := self._deadline - time.process_time()) > 0:
            game = self._games[index]
            solution = solve(game.rules, game.position, self._budget.at_most(min(seconds, left)))
            if solution.verdict == "unwinnable":
                self.first_lost = index
            elif solution.moves:
                self.last_won, self.win = index, tuple(solution.moves)
            else:
                undecided.add(index)

    def _next(self, undecided: set[int]) -> int | None:
        unknown = range(self.last_won + 1, self.first_lost)
        for end in (len(self._games) - 1, 0):
            if end in unknown and end not in undecided:
                return end
        # Hard positions come together, so only the stretches on either side of them are halved.
        hard = sorted(undecided.intersection(unknown))
        stretch = (range(hard[-1] + 1, unknown.stop) or range(unknown.start, hard[0])) if hard else unknown
        return stretch[len(stretch) // 2] if stretch else None

    def verdict(self, index: int) -> Verdict:
        return "winnable" if index <= self.last_won else "unwinnable" if index >= self.first_lost else "unknown"


def look_back(game: Game, budget: Budget) -> Hindsight:
    """Judge the moves still standing."""
    deadline = time.process_time() + budget.seconds
    if game.is_won:
        return Hindsight("winnable", "winnable", par=_par(game, [], budget))
    games = _standing_games(game)
    boundary = _Boundary(games, budget)
    for seconds in _SECONDS_A_POSITION:
        boundary.narrow(seconds)
    line = lost_by = par = None
    if 0 < boundary.first_lost < len(games):
        lost_by = games[boundary.first_lost - 1].version + 1
    if boundary.last_won >= 0:
        before = games[boundary.last_won]
        shortening = budget.at_most(min(_LINE_SECONDS, budget.seconds * _SHARE_FOR_SHORTENING / 2))
        line = WinningLine(before.version, shorten(game.rules, before.position, boundary.win, shortening).moves)
        par = _par(before, line.moves, budget.at_most(deadline - time.process_time()))
    return Hindsight(boundary.verdict(0), boundary.verdict(len(games) - 1), line, lost_by, par)


def _par(game: Game, win: list[Move], budget: Budget) -> DealPar:
    """It starts from the game's own moves and a win from there, so par is never more than the player took."""
    line = [move for _, move in game.standing()] + win
    found = shorten(game.rules, game.at_version(0).position, line, budget.at_most(_PAR_SECONDS))
    return DealPar(found.moves, len(found.moves) == found.lower_bound)


def _standing_games(game: Game) -> list[Game]:
    """The game in which each move still standing was made, then the game as it ended."""
    games = [game]
    while earlier := games[-1].undo_to:
        games.append(earlier)
    return games[::-1]
