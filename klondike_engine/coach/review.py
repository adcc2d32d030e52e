"""The review of a finished game, as plain facts with no words: `commentary` says them."""

import json
import time
from dataclasses import asdict, dataclass, replace

from klondike_engine.blind.chances import CALIBRATION
from klondike_engine.coach.assessment import Assessment, Mistake, Swing, assess
from klondike_engine.coach.hindsight import DealPar, Hindsight, WinningLine, look_back
from klondike_engine.rules.game import Game
from klondike_engine.solver.budget import Budget

REVIEW_VERSION: int = 4 + CALIBRATION["edition"]
"""Stored reviews of another version are worked out again. Raise the number when `Review.to_json` or the judging
changes. The edition goes up by itself when the blind player does.
"""

REVIEW_SECONDS = 2.4
"""What both halves of a review aim to take together."""

_LEAST_HINDSIGHT_SECONDS = 0.4


@dataclass(frozen=True)
class Review:
    """It is made in two halves, so that the first can be shown while the second is worked out."""

    assessment: Assessment
    seconds: float
    """The CPU time that the assessment took."""
    hindsight: Hindsight | None = None

    def to_json(self) -> str:
        return json.dumps(asdict(self), separators=(",", ":"))

    @staticmethod
    def from_json(text: str) -> "Review":
        facts = json.loads(text)
        seen, known = facts["assessment"], facts["hindsight"]
        seen["mistakes"] = [Mistake(**mistake) for mistake in seen["mistakes"]]
        seen["swings"] = [Swing(**swing) for swing in seen["swings"]]
        if known:
            known["line"] = known["line"] and WinningLine(**known["line"])
            known["par"] = known["par"] and DealPar(**known["par"])
        return Review(Assessment(**seen), facts["seconds"], known and Hindsight(**known))


def begin_review(game: Game, gave_up: bool) -> Review:
    started = time.process_time()
    return Review(assess(game, gave_up=gave_up), round(time.process_time() - started, 3))


def finish_review(game: Game, begun: Review, budget: Budget) -> Review:
    """The `budget` is for the whole review."""
    left = budget.at_most(max(budget.seconds - begun.seconds, _LEAST_HINDSIGHT_SECONDS))
    return replace(begun, hindsight=look_back(game, left))
