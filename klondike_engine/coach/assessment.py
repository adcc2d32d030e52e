"""Skill apart from luck: a game's chances, and how much of each change was the player's doing and how much the cards'.

It uses only the cards seen at the time. A move is judged by the chance just before any card that it shows is known,
and that card's luck is the rest of the change.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import exp, log
from typing import NamedTuple

from klondike_engine.blind.chances import CAREFUL, GLANCE, QUICK, Effort, Forecast
from klondike_engine.coach.hints import fair_line
from klondike_engine.coach.lines import TURNS
from klondike_engine.coach.mistakes import LEAST_LOSS, is_reversible, object_to
from klondike_engine.coach.plans import story_of
from klondike_engine.coach.themes import Theme, theme_of
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import UNDO, Move

GOOD_CHANCE = 0.2
"""From here up, a game is worth playing on."""

_EFFORTS = ((250, CAREFUL), (600, QUICK))  # up to which move; so a game of any length is assessed in time
_MOST_SUSPECTS = 10
_LEAST_SWING = 0.1
_MOST_SWINGS = 6
# Added to both sides of the share of a chance that is kept, so that little hangs on a game that is all but lost.
_CUSHION = 0.25
_WEIGHT_OF_GIVING_UP = 0.4
_PLACES = 3


@dataclass(frozen=True)
class Mistake:
    number: int
    """Its place in the log, counted from 1."""
    move: Move
    better: list[Move]
    """The line to play instead."""
    loss: float
    theme: Theme
    undone: bool
    """Whether it was taken back, and not made again."""


@dataclass(frozen=True)
class Swing:
    """A move that turned up lucky or unlucky cards."""

    number: int
    change: float


@dataclass(frozen=True)
class Assessment:
    chances: list[float]
    mistakes: list[Mistake]
    swings: list[Swing]
    accuracy: int
    luck: float
    way_on: list[Move] | None
    """How to go on, if the game ended with a good chance."""


class _Choice(NamedTuple):
    game: Game
    move: Move
    before: float
    expected: float
    """The chance once the move is made, but before any card that it shows is known."""
    after: float

    @property
    def loss(self) -> float:
        return self.before - self.expected

    @property
    def identity(self) -> object:
        """Equal when the same choice is made again. For a card's move, turning the stock in between changes nothing."""
        position = self.game.position
        talon = position.waste if self.move in TURNS else frozenset(position.waste + position.stock)
        return self.move, position.up, position.foundations, talon


def assess(game: Game, *, gave_up: bool) -> Assessment:
    """`gave_up` says that ending the game was the player's choice, which then counts towards the accuracy."""
    forecast = Forecast(game.rules)
    games = game.history()
    chances = [forecast.chance(one.seen_position(), _effort(one.version)) for one in games]
    choices = list(_choices(forecast, games, chances))
    mistakes = _mistakes(forecast, choices, {number for number, _ in game.standing()})
    way_on = fair_line(game) if chances[-1] >= GOOD_CHANCE and not game.is_won else None

    # Errors of the estimate cancel in the sum over all choices, and the mistakes are a floor under it.
    regret = max(
        sum(_regret(choice.before, choice.expected) for choice in choices),
        sum(_regret(before := max(chances[one.number - 1], one.loss), before - one.loss) for one in mistakes),
    )
    if gave_up and way_on:
        regret += _WEIGHT_OF_GIVING_UP * _regret(chances[-1], 0)

    swings = [Swing(choice.game.version + 1, round(choice.after - choice.expected, _PLACES)) for choice in choices]
    largest = sorted(swings, key=lambda swing: -abs(swing.change))[:_MOST_SWINGS]
    return Assessment(
        chances=[round(chance, _PLACES) for chance in chances],
        mistakes=mistakes,
        swings=[swing for swing in swings if swing in largest and abs(swing.change) >= _LEAST_SWING],
        accuracy=round(100 * exp(-regret)),
        luck=round(max(-1.0, min(1.0, sum((swing.change for swing in swings), 0.0))), _PLACES),
        way_on=way_on,
    )


def _effort(version: int) -> Effort:
    return next((effort for last, effort in _EFFORTS if version <= last), GLANCE)


def _choices(forecast: Forecast, games: list[Game], chances: list[float]) -> Iterator[_Choice]:
    """An undo is neither skill nor luck."""
    for (game, following), (before, after) in zip(pairwise(games), pairwise(chances), strict=True):
        move, effort = following.last_move, _effort(following.version)
        if move == UNDO:
            continue
        if effort != _effort(game.version):
            before = forecast.chance(game.seen_position(), effort)
        expected = after if following.seen == game.seen else forecast.chance(game.seen_position(), effort, after=move)
        yield _Choice(game, move, before, expected, after)


def _mistakes(forecast: Forecast, choices: list[_Choice], standing: set[int]) -> list[Mistake]:
    """The choices that seem to lose most are tried again on fresh layouts. One that is repeated counts once.

    A mistake's loss is the smaller of its two estimates. `standing` has the numbers of the moves that were not undone.
    """
    kept = [choice for choice in choices if choice.game.version + 1 in standing]
    # Of equal choices the last listed remains: the first that stands, or else the first.
    suspects = {
        choice.identity: choice
        for choice in reversed(kept + choices)
        if choice.loss >= LEAST_LOSS and not is_reversible(choice.game, choice.move)
    }
    mistakes = []
    for choice in sorted(suspects.values(), key=lambda choice: -choice.loss)[:_MOST_SUSPECTS]:
        game, move = choice.game, choice.move
        if objection := object_to(forecast, game, move):
            theme = theme_of(story_of(game, move, objection.better).harm)
            loss = round(min(objection.loss, choice.loss), _PLACES)
            undone = all(one.identity != choice.identity for one in kept)
            mistakes.append(Mistake(game.version + 1, move, objection.better, loss, theme, undone))
    return sorted(mistakes, key=lambda mistake: mistake.number)


def _regret(before: float, after: float) -> float:
    return log((before + _CUSHION) / (after + _CUSHION))
