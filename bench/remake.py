"""Remake all that depends on how the blind player plays: `python -m bench.remake [PART ...]`.

Run it after training, or after any change that alters a move. tests/blind/test_remade.py fails until then.
"""

import argparse
import json
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from typing import Any

from app.boards.ratings import HOUSE_RATINGS_FILE, RATED_PRESETS, Skill
from app.games.starter_seeds import regrade
from bench.calibration import fit_correction, forecasts_of, report_chances
from bench.house import ANCHOR, measure_ratings
from klondike_engine.blind.chances import CALIBRATION
from klondike_engine.blind.networks import FOLDER, NETWORKS, weights_path
from klondike_engine.blind.player import STRENGTHS, play_blind
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS

_CALIBRATING_DEALS = 1500
_RACES = {"draw1": 600, "draw3": 200}
_TESTS = Path(__file__).parent.parent / "tests"


def player_fingerprint() -> str:
    """Of the weights, and of some games at each strength, which show a change to the code."""
    digest = sha256(b"".join(weights_path(name).read_bytes() for name in NETWORKS))
    digest.update(json.dumps(json.loads((FOLDER / "judges.json").read_bytes())).encode())
    for preset in RATED_PRESETS:
        for strength in STRENGTHS:
            for number in range(2):
                deal = Game.from_seed(PRESETS[preset].rules, f"fingerprint {number}")
                digest.update(" ".join(play_blind(deal.rules, deal.deck, strength=strength).log()).encode())
    return digest.hexdigest()[:16]


def _write(path: Path, **fields: Any) -> None:
    path.write_text(json.dumps({"player": player_fingerprint(), **fields}, indent=1) + "\n", encoding="utf-8")


def calibration() -> None:
    """Its edition is part of the review's version, so stored reviews are then worked out again."""
    corrections = {}
    for preset, (shift, slope) in CALIBRATION["corrections"].items():
        print(f"{preset}, under the correction so far:")
        forecasts = forecasts_of(PRESETS[preset].rules, _CALIBRATING_DEALS)
        report_chances(forecasts)
        further_shift, further_slope = fit_correction(forecasts)
        corrections[preset] = round(further_shift + further_slope * shift, 2), round(further_slope * slope, 2)
    _write(FOLDER / "calibration.json", edition=CALIBRATION["edition"] + 1, corrections=corrections)


def house() -> None:
    ratings = {}
    for preset in RATED_PRESETS:
        measured = measure_ratings(preset, _RACES[preset]) | {ANCHOR: Skill().shown}
        ratings[preset] = {level: round(measured[level], -1) for level in sorted(measured)}
    _write(HOUSE_RATINGS_FILE, ratings=ratings)


def signature() -> None:
    """In a process of its own, which reads the new calibration."""
    printed = subprocess.run([sys.executable, _TESTS / "solver/signature.py"], stdout=subprocess.PIPE, check=True)
    (_TESTS / "data/signature.json").write_bytes(printed.stdout)


def main() -> None:
    parts = {"calibration": calibration, "grades": regrade, "house": house, "signature": signature}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default, all")
    chosen = parser.parse_args().parts or parts
    if unknown := [name for name in chosen if name not in parts]:
        parser.error(f"There is no part called {unknown[0]}.")
    for name, remake in parts.items():
        if name in chosen:
            print(f"Remaking: {name}", flush=True)
            remake()


if __name__ == "__main__":
    main()
