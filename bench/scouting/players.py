"""Simulated players. An honest one chooses from `seen_position()` alone; a cheat knows the deck."""

from collections.abc import Callable, Iterable
from functools import partial
from random import Random

from klondike_engine.blind.chances import QUICK, Forecast
from klondike_engine.blind.player import suggest_line
from klondike_engine.coach.finishing import finishing_moves
from klondike_engine.rules.game import Game
from klondike_engine.rules.moves import find_source, legal_moves
from klondike_engine.rules.notation import DRAW, RECYCLE, UNDO, Move, split_move
from klondike_engine.rules.position import Position
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import solve

Style = Callable[[Game, Random], Game]
"""Plays a game on until it is won or given up."""

_MOST_MOVES = 1500
_RETRIES = 4
_PEEKS = 3


def house(strength: int, game: Game, random: Random) -> Game:
    seed = random.randrange(1 << 30)
    while line := suggest_line(game.rules, game.seen_position(), strength=strength, seed=seed):
        game = game.play_all(line)
    return game


def by_habit(oversight: float, game: Game, random: Random) -> Game:
    """Plays whatever turns up, as most people do, and overlooks a move now and then."""
    idle_passes = 0
    while not game.is_won and idle_passes < 3 and game.version < _MOST_MOVES:
        if rest := finishing_moves(game):
            return game.play_all(rest)
        seen = game.seen_position()
        moves = legal_moves(game.rules, seen)
        noticed = [move for move in moves if _appeal(seen, move) and random.random() >= oversight]
        if noticed:
            game, idle_passes = game.play(max(noticed, key=lambda move: _appeal(seen, move) + random.random())), 0
        elif turn := next((move for move in moves if move in (DRAW, RECYCLE)), None):
            game, idle_passes = game.play(turn), idle_passes + (turn == RECYCLE)
        else:
            idle_passes += 1
    return game


def _appeal(seen: Position, move: Move) -> float:
    if move in (DRAW, RECYCLE):
        return 0
    card, target = split_move(move)
    source = find_source(seen, card)
    assert source is not None
    if source.area == "tableau" and seen.up[source.pile][0] == card and seen.down[source.pile]:
        return 3 + len(seen.down[source.pile]) / 4
    if target is None:
        return 4 if card[0] in "A2" else 2.5
    if source.area == "tableau":
        return 1 if seen.up[source.pile][0] == card and seen.up[target] else 0
    return 2 if source.area == "waste" else 0


def peeking(game: Game, random: Random) -> Game:
    """Tries a few plans, undoing each to see its card, and keeps the best."""
    forecast = Forecast(game.rules)
    while not game.is_won and game.version < _MOST_MOVES:
        seeds = [random.randrange(1 << 30) for _ in range(_PEEKS)]
        seen = game.seen_position()
        lines = {tuple(suggest_line(game.rules, seen, strength=2, seed=seed) or ()) for seed in seeds} - {()}
        if not lines:
            break
        chances = dict.fromkeys(sorted(lines), 0.0)
        for line in chances if len(lines) > 1 and any(seen.down) else ():
            game = game.play_all(line)
            if game.is_won:
                return game
            chances[line] = forecast.chance(game.seen_position(), QUICK)
            game = game.play_all([UNDO] * len(line))
        game = game.play_all(max(chances, key=chances.__getitem__))
    return game


def retrying(style: Style, game: Game, random: Random) -> Game:
    """When stuck, undoes most of the game and tries again."""
    game = style(game, random)
    for _ in range(_RETRIES):
        if not game.is_won:
            game = style(game.play_all([UNDO] * round(len(game.standing()) * random.uniform(0.5, 1))), random)
    return game


HONEST: dict[str, Style] = {
    "house level 1": partial(house, 1),
    "house level 2": partial(house, 2),
    "house level 3": partial(house, 3),
    "by habit": partial(by_habit, 0.02),
    "careless": partial(by_habit, 0.25),
    "peeks by undo": peeking,
    "by habit, undoes when stuck": partial(retrying, partial(by_habit, 0.1)),
    "level 2, undoes when stuck": partial(retrying, partial(house, 2)),
}


def solvers_line(start: Game, seconds: float, *, shortest: bool) -> Game:
    return start.play_all(solve(start.rules, start.position, Budget(seconds), shortest=shortest).moves or ())


def repeat(scout: Game) -> Game:
    """The moves of a scout's game that were not undone."""
    return scout.at_version(0).play_all(move for _, move in scout.standing())


def with_slips(start: Game, line: Iterable[Move], random: Random) -> Game:
    """As a person follows a line: now and then a wrong move, undone at once."""
    game = start
    for move in line:
        if random.random() < 0.04:
            slip = game.play(random.choice([each for each in game.legal_moves() if each != UNDO]))
            game = game if slip.is_won else slip.play(UNDO)
        game = game.play(move)
    return game
