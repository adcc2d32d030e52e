"""The graded deals that a new server starts with. `python -m bench.remake` grades them again."""

import json
from functools import cache
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any, get_args

from klondike_engine.blind.deals import Label, find_graded_seed, grade_deal, grading_game
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.seeds import shuffled
from klondike_engine.solver.budget import Budget

KEPT_READY = 20
"""Of one grade under one rule set."""

FILE = Path(__file__).with_suffix(".json")
"""By preset, grade and seed: the win rate, and the fingerprint of the player that gave it."""


@cache
def starter_seeds(preset: str, grade: Label) -> tuple[str, ...]:
    return tuple(json.loads(FILE.read_text(encoding="utf-8")).get(preset, {}).get(grade, ()))


def fingerprint(rules: Rules, seed: str) -> str:
    """Of the first game that grading plays. It tells that a grade is stale at a hundredth of the cost of grading."""
    game = grading_game(rules, shuffled(rules.layout.pack.cards, seed), 0)
    return sha256(" ".join(game.log()).encode()).hexdigest()[:8]


def _regraded(preset: str) -> dict[Label, dict[str, Any]]:
    """Each seed goes to the grade that it now has, and new ones fill the gaps."""
    rules = PRESETS[preset].rules
    graded: dict[Label, dict[str, Any]] = {label: {} for label in get_args(Label)}

    def add(seed: str) -> None:
        grade = grade_deal(rules, shuffled(rules.layout.pack.cards, seed))
        if len(graded[grade.label]) < KEPT_READY:
            graded[grade.label][seed] = f"{grade.win_rate:.2f} {fingerprint(rules, seed)}"

    for seed in chain.from_iterable(starter_seeds(preset, label) for label in graded):
        add(seed)
    for label, seeds in graded.items():
        while len(seeds) < KEPT_READY:
            if found := find_graded_seed(rules, label, Budget(60)):
                add(found)
    return graded


def regrade() -> None:
    regraded = {preset: _regraded(preset) for preset in ("draw1", "draw3")}
    FILE.write_text(json.dumps(regraded, indent=1) + "\n", encoding="utf-8")
