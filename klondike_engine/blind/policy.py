"""The blind player as a policy, which is asked for one move at a time."""

from collections import OrderedDict
from collections.abc import Mapping
from random import Random
from typing import Any

from klondike_engine.blind.player import STRENGTHS, STRONGEST, suggest_line
from klondike_engine.formats.views import read_view, sample_game
from klondike_engine.rules.moves import apply_move
from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules

_MOST_REMEMBERED = 10_000


class BlindPlayer:
    """Takes a view, from the library or the API, and gives a move, or None once nothing helps. It never undoes.

    It remembers its plans, since one made afresh at each move might go round in circles. So keep one player for a
    whole game; it can play any number of them, even at once. The `seed` chooses the errors of strengths 1 and 2.
    """

    def __init__(self, strength: int = STRONGEST, seed: int = 0) -> None:
        if strength not in STRENGTHS:
            raise ValueError(f"The strength is from {min(STRENGTHS)} to {STRONGEST}.")
        self.strength, self.seed = strength, seed
        self._planned = OrderedDict[tuple[Rules, Position], Move]()

    def __call__(self, view: Mapping[str, Any]) -> Move | None:
        rules, seen = read_view(view)
        if not view["legal_moves"]:
            return None
        if (rules, seen) not in self._planned:
            self._plan(rules, seen)
        return self._planned.get((rules, seen))

    def __repr__(self) -> str:
        return f"BlindPlayer(strength={self.strength}, seed={self.seed})"

    def _plan(self, rules: Rules, seen: Position) -> None:
        sample_game(rules, seen, Random(0))  # the kernels must not be given an impossible table
        while len(self._planned) > _MOST_REMEMBERED:
            self._planned.popitem(last=False)  # in one step, since threads may share a player
        for move in suggest_line(rules, seen, strength=self.strength, seed=self.seed) or ():
            self._planned[rules, seen] = move
            seen = apply_move(rules, seen, move)._replace(points=0)
