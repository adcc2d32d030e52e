"""The graded deals that a new server starts with. `python -m app.games.starter_seeds` makes them afresh."""

import json
from functools import cache
from pathlib import Path
from typing import get_args

from klondike_engine.blind.deals import Label, find_graded_seed
from klondike_engine.rules.presets import PRESETS
from klondike_engine.solver.budget import Budget

KEPT_READY = 20
"""Of one grade under one rule set."""

_FILE = Path(__file__).with_suffix(".json")
_PRESETS = ("draw1", "draw3")


@cache
def starter_seeds(preset: str, grade: Label) -> tuple[str, ...]:
    return tuple(json.loads(_FILE.read_text(encoding="utf-8")).get(preset, {}).get(grade, ()))


def _find_seeds(preset: str, grade: Label) -> list[str]:
    seeds: list[str] = []
    while len(seeds) < KEPT_READY:
        if seed := find_graded_seed(PRESETS[preset].rules, grade, Budget(60)):
            seeds.append(seed)
    return seeds


if __name__ == "__main__":
    found = {preset: {grade: _find_seeds(preset, grade) for grade in get_args(Label)} for preset in _PRESETS}
    _FILE.write_text(json.dumps(found, indent=1) + "\n", encoding="utf-8")
