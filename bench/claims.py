"""Whether all that the coach says is true: `python -m bench.claims [--games N] [--seed S]`.

Careless games are reviewed, their mistakes are tried again, and hints are asked for along them. The tests' checker goes
through every claim, and then those of the shipped puzzles and lessons. A run is repeated by its seed.
"""

import argparse
import random
import traceback
from collections import Counter
from collections.abc import Callable
from functools import partial

from bench.calibration import careless_game
from klondike_engine.coach import claims
from klondike_engine.coach.commentary import explain_mistake
from klondike_engine.coach.review import REVIEW_SECONDS, begin_review, finish_review
from klondike_engine.odds import wilson_interval
from klondike_engine.puzzles.puzzle import read_puzzles
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.seeds import random_seed
from klondike_engine.solver.budget import Budget
from tests.coach.audit import Audit

_PATIENCE = 300
_MOVES_BETWEEN_HINTS = 30
_HINT = Budget(0.05)


def _preset(number: int) -> str:
    """Two games in five are of draw 3, two of draw 1, and the fifth takes the other presets in turn."""
    others = [name for name in PRESETS if name not in ("draw3", "draw1")]
    return ("draw3", "draw1", "draw3", "draw1", others[number // 5 % len(others)])[number % 5]


def _audit_game(preset: str, seed: str, harms: list[claims.Claim], audit: Audit) -> None:
    random.seed(seed)
    game = careless_game(Game.from_seed(PRESETS[preset].rules, seed))
    review = finish_review(game, begin_review(game, gave_up=True), Budget(REVIEW_SECONDS))
    audit.review(game, review)
    for mistake in review.assessment.mistakes:
        harms += explain_mistake(game, mistake).reason.claims
        audit.tries(game, mistake, random)
    for version in range(game.version, -1, -_MOVES_BETWEEN_HINTS):
        audit.hints(game.at_version(version), _HINT)


def _share(part: int, whole: int) -> str:
    low, high = wilson_interval(part, whole)
    return f"{part} of {whole}, {part / whole:.1%} ({low:.1%}-{high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", default=random_seed())
    options = parser.parse_args()
    print(f"Seed {options.seed}", flush=True)
    harms: list[claims.Claim] = []
    jobs: dict[str, Callable[[Audit], None]] = {}
    for number in range(options.games):
        preset, seed = _preset(number), f"{options.seed}:{number}"
        jobs[f"{preset} {seed}"] = partial(_audit_game, preset, seed, harms)
    for puzzle in read_puzzles("lessons") + read_puzzles("shipped"):
        jobs[f"puzzle {puzzle.name()}"] = partial(Audit.puzzle, puzzle=puzzle)

    kinds, failures = Counter[str](), 0
    for name, job in jobs.items():
        audit = Audit(_PATIENCE)
        try:
            job(audit)
        except AssertionError:
            failures += 1
            print(f"False in {name}:", traceback.format_exc(), flush=True)
        kinds.update(type(claim).__name__ for claim, _ in audit.checked)
    print(f"{kinds.total()} claims of {len(kinds)} kinds hold. Games or puzzles with a false one: {failures}")
    in_cards = sum(not isinstance(harm, claims.Outplayed | claims.Loses) for harm in harms)
    print(f"Mistakes with a reason in cards: {_share(in_cards, len(harms))}")
    print("Their reasons:", dict(Counter(type(harm).__name__ for harm in harms).most_common()))
    raise SystemExit(failures > 0)


if __name__ == "__main__":
    main()
