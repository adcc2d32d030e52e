"""The blind player's trained networks: which rules each serves, and its file."""

import json
import lzma
import struct
import sys
from array import array
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from klondike_engine.blind.kernel import Weights, features_of
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import UNDO
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.ruleset import Layout, Rules
from klondike_engine.rules.stock import offers_every_card

NETWORKS = ("draw3", "draw1", "draw3-three-passes", "draw1-three-passes", "variations")
FOLDER = Path(__file__).with_name("weights")
_PROBED_PRESETS = ("draw3", "draw1", "vegas-draw3", "traditional", "agnes")
_PROBED_MOVES = 60


def network_name(rules: Rules) -> str:
    """How the stock comes round matters most, and the network is told the other rules."""
    if offers_every_card(rules):
        return "draw1"
    if rules.layout != Layout() or rules.spaces == "any":
        return "variations"
    if rules.passes is None:
        return "draw3"
    return "draw1-three-passes" if rules.draw == 1 else "draw3-three-passes"


def weights_path(name: str) -> Path:
    return FOLDER / f"{name}.xz"


def read_fitted(name: str) -> Any:
    """Numbers that were fitted to the networks, and are kept beside them."""
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


@cache
def trained_weights(name: str) -> Weights:
    return read_weights(weights_path(name), trainable=False)


def read_weights(path: Path, *, trainable: bool = True) -> Weights:
    """A file holds the hash of the features that it was trained on, then its weights."""
    data = lzma.decompress(path.read_bytes())
    if not data.startswith(_feature_hash()):
        raise ValueError(f"{path} was trained on other features. Train the network again from random weights.")
    numbers = array("h", data.removeprefix(_feature_hash()))
    if sys.byteorder == "big":
        numbers.byteswap()
    weights = Weights()
    weights.load(numbers, trainable)
    return weights


def write_weights(weights: Weights, path: Path) -> None:
    path.write_bytes(lzma.compress(_feature_hash() + _packed(weights.dump())))


@cache
def _feature_hash() -> bytes:
    """Of the features along some fixed games, so that it follows what they mean and not how they are written."""
    digest = sha256()
    for name in _PROBED_PRESETS:
        game, positions = Game.from_seed(PRESETS[name].rules, name), []
        while game.version < _PROBED_MOVES and (moves := [move for move in game.legal_moves() if move != UNDO]):
            game = game.play(moves[game.version % len(moves)])
            positions.append((game.position, tuple(card for card in game.deck if not game.has_seen(card))))
        digest.update(_packed(features_of(game.rules, positions)))
    return digest.digest()


def _packed(numbers: list[int]) -> bytes:
    return struct.pack(f"<{len(numbers)}h", *numbers)
