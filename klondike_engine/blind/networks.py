"""The blind player's trained networks: which rules each serves, and its file."""

import lzma
import struct
from functools import cache
from pathlib import Path

from klondike_engine.blind.kernel import Weights
from klondike_engine.rules.ruleset import Layout, Rules
from klondike_engine.rules.stock import offers_every_card

NETWORKS = ("draw3", "draw1", "draw3-three-passes", "draw1-three-passes", "variations")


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
    return Path(__file__).with_name("weights") / f"{name}.xz"


@cache
def trained_weights(name: str) -> Weights:
    return read_weights(weights_path(name))


def read_weights(path: Path) -> Weights:
    data = lzma.decompress(path.read_bytes())
    weights = Weights()
    weights.load(struct.unpack(f"<{len(data) // 2}h", data))
    return weights


def write_weights(weights: Weights, path: Path) -> None:
    numbers = weights.dump()
    path.write_bytes(lzma.compress(struct.pack(f"<{len(numbers)}h", *numbers)))
