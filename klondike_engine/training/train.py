"""Make one of the blind player's networks, or fit its judges, by the recipe, and save the result in the package.

Afterwards run `python -m bench.remake`, for all that depends on it.
"""

import argparse
import json
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from klondike_engine.blind.kernel import Weights
from klondike_engine.blind.networks import FOLDER, read_weights, weights_path, write_weights
from klondike_engine.training.network import learning_rates, train


class Recipe(NamedTuple):
    games: int
    rate: float = 0.0006
    seed: int = 0


RECIPES = {
    "draw3": Recipe(300_000, 0.0004),
    "draw1": Recipe(30_000, 0.0004),
    "draw3-three-passes": Recipe(25_000),
    "draw1-three-passes": Recipe(25_000),
    "variations": Recipe(25_000),
}
STARTS = Path(__file__).with_name("starts")
"""The weights that the recipes go on from. They come from earlier learners, whose runs cannot be repeated."""

_JUDGED_CHOICES, _JUDGES_SEED = 800, 0
_GAMES_A_REPORT = 10_000


def make_network(name: str, recipe: Recipe, start: Path | None) -> Weights:
    random = Random(recipe.seed)
    weights = read_weights(start) if start else Weights()
    if not start:
        weights.randomise(random)
    results, played = train(name, weights, random, learning_rates(recipe.rate, recipe.games)), 0
    while latest := list(islice(results, _GAMES_A_REPORT)):
        played += len(latest)
        print(f"{played:,} games: won {fmean(latest):.1%} of the last {len(latest):,}", flush=True)
    return weights


def make_judges(path: Path) -> None:
    # Only this needs NumPy.
    from klondike_engine.training.judges import fit_judges, network_hash

    tuning = fit_judges(_JUDGED_CHOICES, Random(_JUDGES_SEED))
    path.write_text(json.dumps({"network": network_hash(), **tuning._asdict()}) + "\n", encoding="utf-8")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=[*RECIPES, "judges"], help="fit the judges after draw3")
    parser.add_argument("--games", type=int, help="in place of the recipe's")
    parser.add_argument("--rate", type=float, help="the learning rate at the start, in place of the recipe's")
    parser.add_argument("--seed", type=int, help="in place of the recipe's")
    parser.add_argument("--start", help="a file of weights to go on from, or `random`, in place of the recipe's")
    parser.add_argument("--output", type=Path, help="where to save, in place of the network's own file")
    options = parser.parse_args(arguments)
    changes = {field: value for field in Recipe._fields if (value := getattr(options, field)) is not None}
    if options.network == "judges":
        if changes or options.start:
            parser.error("The judges take no option but --output.")
        make_judges(options.output or FOLDER / "judges.json")
        return
    start = None if options.start == "random" else Path(options.start or STARTS / f"{options.network}.xz")
    weights = make_network(options.network, RECIPES[options.network]._replace(**changes), start)
    write_weights(weights, options.output or weights_path(options.network))


if __name__ == "__main__":
    main()
