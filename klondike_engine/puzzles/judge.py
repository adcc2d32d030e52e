"""Judging a try at a puzzle. Any move stands unless the solver proves that it loses."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from klondike_engine.coach.claims import Loses, Unwinnable
from klondike_engine.coach.lines import step_of
from klondike_engine.coach.plans import story_of
from klondike_engine.coach.themes import Theme, theme_of
from klondike_engine.coach.wording.reason import Reason
from klondike_engine.puzzles.puzzle import Puzzle, is_at_goal
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import Move
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import solve, verdict_of

_SHORTENING_SECONDS = 0.05


class Judgement(NamedTuple):
    is_solved: bool = False
    slip: tuple[Move, ...] = ()
    """The moves up to the first that is proven to lose, if one is."""
    better: tuple[Move, ...] = ()
    """A win in place of that move. Empty if none was found in time."""


def first_lost(games: Sequence[Game], budget: Budget) -> int | None:
    """Of games that follow one another, the first that is proven lost; None unless the last is.

    The budget is for each position. Every position after a lost one is lost too, so a few searches find it.
    """

    def is_lost(game: Game) -> bool:
        return not game.is_won and verdict_of(game.rules, game.position, budget) == "unwinnable"

    return bisect_left(games, True, hi=len(games) - 1, key=is_lost) if is_lost(games[-1]) else None


def judge(puzzle: Puzzle, moves: Sequence[Move], budget: Budget) -> Judgement:
    """Judge moves with no undo among them. Those past the goal do not count."""
    games = []
    for game in accumulate(moves, Game.play, initial=puzzle.start()):
        games.append(game)
        if is_at_goal(game, puzzle.goal):
            break
    each = budget.at_most(budget.seconds / (len(games).bit_length() + 2))
    lost = first_lost(games, each)
    if not lost:
        return Judgement(is_solved=is_at_goal(games[-1], puzzle.goal))
    slip = tuple(moves[:lost])
    if slip[:-1] == puzzle.solution[: lost - 1]:
        return Judgement(slip=slip, better=puzzle.solution[lost - 1 :])
    # A short win has no idle moves, so the step of it that the slip blocks is one that matters.
    position = games[lost - 1].position
    win = solve(puzzle.rules, position, each.at_most(_SHORTENING_SECONDS), shortest=True).moves
    return Judgement(slip=slip, better=win or solve(puzzle.rules, position, each).moves or ())


def explain(puzzle: Puzzle, judgement: Judgement) -> tuple[Theme | None, Reason]:
    """Why the slip loses or, if there is none, why the puzzle's trap would have."""
    *before, move = judgement.slip or (puzzle.trap,)
    game, win = puzzle.start().play_all(before), judgement.better if judgement.slip else puzzle.solution
    if not win:  # so an earlier move may be the one that lost
        return None, Reason(puzzle.rules, Unwinnable(game.version + 1))
    loses = Loses(game.version, step_of(game.position, move), win, "puzzle" if judgement.slip else "trap")
    harm = story_of(game, move, win).harm
    return theme_of(harm), Reason(puzzle.rules, loses, *filter(None, [harm]))
