from _typeshed import Incomplete
from collections.abc import Iterator
from dataclasses import dataclass
from klondike_engine.blind.chances import CAREFUL as CAREFUL, Effort as Effort, Forecast as Forecast, GLANCE as GLANCE, QUICK as QUICK
from klondike_engine.coach.hints import fair_line as fair_line
from klondike_engine.coach.lines import TURNS as TURNS
from klondike_engine.coach.mistakes import LEAST_LOSS as LEAST_LOSS, is_reversible as is_reversible, object_to as object_to
from klondike_engine.coach.plans import story_of as story_of
from klondike_engine.coach.themes import Theme as Theme, theme_of as theme_of
from klondike_engine.rules.game import Game as Game
from klondike_engine.rules.notation import Move as Move, UNDO as UNDO
from typing import NamedTuple

GOOD_CHANCE: float
_EFFORTS: Incomplete
_MOST_SUSPECTS: int
_LEAST_SWING: float
_MOST_SWINGS: int
_CUSHION: float
_WEIGHT_OF_GIVING_UP: float
_PLACES: int

@dataclass(frozen=True)
class Mistake:
    number: int
    move: Move
    better: list[Move]
    loss: float
    theme: Theme
    undone: bool

@dataclass(frozen=True)
class Swing:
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

class _Choice(NamedTuple):
    game: Game
    move: Move
    before: float
    expected: float
    after: float
    @property
    def loss(self) -> float: ...
    @property
    def identity(self) -> object: ...

def assess(game: Game, *, gave_up: bool) -> Assessment: ...
def _effort(version: int) -> Effort: ...
def _choices(forecast: Forecast, games: list[Game], chances: list[float]) -> Iterator[_Choice]: ...
def _mistakes(forecast: Forecast, choices: list[_Choice], standing: set[int]) -> list[Mistake]: ...
def _regret(before: float, after: float) -> float: ...
