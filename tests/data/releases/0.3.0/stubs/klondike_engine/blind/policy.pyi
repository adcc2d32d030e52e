from _typeshed import Incomplete
from collections.abc import Mapping
from klondike_engine.blind.player import STRENGTHS as STRENGTHS, STRONGEST as STRONGEST, suggest_line as suggest_line
from klondike_engine.formats.views import read_view as read_view, sample_game as sample_game
from klondike_engine.rules.moves import apply_move as apply_move
from klondike_engine.rules.notation import Move as Move
from klondike_engine.rules.position import Position as Position
from klondike_engine.rules.ruleset import Rules as Rules
from typing import Any

_MOST_REMEMBERED: int

class BlindPlayer:
    _planned: Incomplete
    def __init__(self, strength: int = ..., seed: int = 0) -> None: ...
    def __call__(self, view: Mapping[str, Any]) -> Move | None: ...
    def __repr__(self) -> str: ...
    def _plan(self, rules: Rules, seen: Position) -> None: ...
