"""Finding puzzles, in fresh deals and in lost games. docs/puzzles.md describes the method."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, count
from random import Random

from klondike_engine.coach.plans import story_of
from klondike_engine.coach.themes import Theme, theme_of
from klondike_engine.puzzles.judge import first_lost
from klondike_engine.puzzles.natural import natural_move, play_on, tempting_moves, turn_of_stock
from klondike_engine.puzzles.puzzle import Puzzle, is_at_goal
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import UNDO, Move
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.seeds import random_seed
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import solve, verdict_of

_Line = tuple[Move, ...]

MOVES_TO_GOAL = range(4, 21)
"""About a minute's play, with time to think."""

_LONGEST_SOLUTION = 56
_MOST_FACE_DOWN = 9
_TRAPS_A_DEAL = 8
_MOVES_TO_GOAL_IN_OWN_GAME = range(2, 31)
_MOVES_TO_NEAR_GOAL = 15
_LONGEST_OPENING = 600
_GLANCE = Budget(0.03, 32)


def _for_puzzles(rules: Rules) -> Rules:
    return replace(rules, thoughtful=True, undo=True, scoring="none", timed=False)


# Draw 3 has more kinds of trap, so it has two deals in three.
_RULES = [_for_puzzles(PRESETS[name].rules) for name in ("draw3", "draw3", "draw1")]


def puzzle_in_seed(seed: str) -> Puzzle | None:
    """A trap near the end of this deal. The seed also chooses the rules, and how near."""
    chance = Random(seed)
    for game, trap in _traps(Game.from_seed(chance.choice(_RULES), seed)):
        if game.position.face_down > _MOST_FACE_DOWN or not (win := _short_win(game, _GLANCE)):
            continue
        # Long puzzles are far commoner than short ones, so half of the deals prefer a trap further along the win.
        starts = [(game, trap, win), *_later_traps(_steps_to_goal(game, win, None), win)]
        for start, move, rest in starts[:: chance.choice((1, -1))]:
            if len(_steps_to_goal(start, rest, None)) in MOVES_TO_GOAL and len(rest) <= _LONGEST_SOLUTION:
                return _puzzle(start, move, rest, None)
    return None


def varied_puzzles(stem: str, wanted: int) -> Iterator[Puzzle]:
    """From the seeds `<stem>:1` onwards. No theme leads in more than a third of them."""
    kept = Counter[Theme]()
    for puzzle in filter(None, (puzzle_in_seed(f"{stem}:{number}") for number in count(1))):
        if 3 * kept[puzzle.themes[0]] < wanted:
            kept[puzzle.themes[0]] += 1
            yield puzzle
        if kept.total() == wanted:
            return


def fresh_puzzles(seconds: float) -> list[Puzzle]:
    deadline, found = time.thread_time() + seconds, []
    while time.thread_time() < deadline:
        found.append(puzzle_in_seed(random_seed()))
    return list(filter(None, found))


def puzzle_in_lost_game(played: Game, budget: Budget) -> Puzzle | None:
    """The position before the move that lost or, failing that, the latest in which the natural move would have."""
    rules, moves = played.rules, [move for _, move in played.standing()]
    if rules.redeal == "shuffle":  # showing every card would not show what the next pass brings
        return None
    deadline, glance = time.thread_time() + budget.seconds, budget.at_most(budget.seconds / 12)
    games = _games_along(Game.start(_for_puzzles(rules), played.deck), moves[:_LONGEST_OPENING])
    lost = first_lost(games, glance)
    for made, game in reversed(list(enumerate(games[:lost]))):
        trap = moves[made] if made + 1 == lost else natural_move(game.rules, game.position)
        if trap and (made + 1 == lost or _loses(game, trap)) and (win := _short_win(game, glance)):
            for goal in (None, _near_goal(game, win)):
                if len(_steps_to_goal(game, win, goal)) in _MOVES_TO_GOAL_IN_OWN_GAME:
                    return _puzzle(game, trap, win, goal)
        if time.thread_time() > deadline:
            break
    return None


def _traps(game: Game) -> Iterator[tuple[Game, Move]]:
    """Play naturally, but step round each move that loses. Yields those moves, each with the game before it."""
    if verdict_of(game.rules, game.position, _GLANCE) != "winnable":
        return
    for _ in range(_TRAPS_A_DEAL):
        games = _games_along(game, [move for move, _ in play_on(game.rules, game.position)])
        if lost := first_lost(games, _GLANCE):
            yield games[lost - 1], games[lost].last_move
        elif games[-1].is_won:
            return
        game = games[(lost or 0) - 1]
        # Natural play would take back a single quiet move, so follow the win until it has changed something for good.
        start = _cards_to_reach(game)
        for move in solve(game.rules, game.position, _GLANCE).moves or ():
            game = game.play(move)
            if _cards_to_reach(game) < start:
                break
        else:
            return


def _cards_to_reach(game: Game) -> int:
    return game.position.face_down + len(game.position.stock) + len(game.position.waste)


def _games_along(game: Game, moves: Sequence[Move]) -> list[Game]:
    return list(accumulate(moves, Game.play, initial=game))


def _short_win(game: Game, budget: Budget) -> _Line | None:
    return solve(game.rules, game.position, budget, shortest=True).moves


def _steps_to_goal(game: Game, win: Sequence[Move], goal: int | None) -> list[Game]:
    """The game before each move of the win that the player must find."""
    games = _games_along(game, win)
    return games[: next(made for made, step in enumerate(games) if is_at_goal(step, goal))]


def _near_goal(game: Game, win: Sequence[Move]) -> int:
    later = game.play_all(win[:_MOVES_TO_NEAR_GOAL])
    return max(0, min(game.position.face_down - 2, later.position.face_down))


def _loses(game: Game, move: Move) -> bool:
    return verdict_of(game.rules, game.play(move).position, _GLANCE) == "unwinnable"


def _later_traps(steps: list[Game], win: _Line) -> Iterator[tuple[Game, Move, _Line]]:
    """Each step but the first at which the natural move loses, with that move and the rest of the win."""
    for made, step in enumerate(steps[1:], 1):
        move = natural_move(step.rules, step.position)
        if move and move != win[made] and _loses(step, move):
            yield step, move, win[made:]


def _themes_of_traps(game: Game, trap: Move, win: _Line, steps: list[Game]) -> list[Theme]:
    return [theme_of(story_of(*each).harm) for each in [(game, trap, win), *_later_traps(steps, win)]]


def with_themes_named_again(puzzle: Puzzle) -> Puzzle:
    """For one that an earlier release found, whose coach told the kinds of mistake apart differently."""
    game, win = puzzle.start(), puzzle.solution
    themes = _themes_of_traps(game, puzzle.trap, win, _steps_to_goal(game, win, puzzle.goal))
    return replace(puzzle, themes=tuple(dict.fromkeys(themes)))


def _puzzle(game: Game, trap: Move, win: _Line, goal: int | None) -> Puzzle:
    steps = _steps_to_goal(game, win, goal)
    themes = _themes_of_traps(game, trap, win, steps)
    rating = _first_rating(steps, win, traps=len(themes))
    return Puzzle(game.rules, game.deck, tuple(game.log()), trap, win, tuple(dict.fromkeys(themes)), rating, goal)


def _first_rating(steps: list[Game], win: Sequence[Move], traps: int) -> int:
    """A guess, until players' tries correct it: by length, traps, moves that gain nothing at once, and narrowness."""
    quiet = sum(
        move not in (*tempting_moves(step.rules, step.position), turn_of_stock(step.rules, step.position))
        for step, move in zip(steps, win, strict=False)
    )
    first_moves = [move for move in steps[0].legal_moves() if move != UNDO]
    losing_share = sum(_loses(steps[0], move) for move in first_moves) / len(first_moves)
    points = 40 * len(steps) + 100 * min(traps, 8) + 150 * min(quiet, 4) + 300 * losing_share
    return 550 + 10 * round(points / 10)
