"""Train one of the blind player's networks by self-play, and save its weights in the package."""

import argparse
from pathlib import Path
from random import Random

from klondike_engine.blind.kernel import Weights
from klondike_engine.blind.networks import NETWORKS, network_name, read_weights, weights_path, write_weights
from klondike_engine.blind.player import winning_line
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import UNDO
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.ruleset import Rules
from klondike_engine.training.kernel import SelfPlay

_MOST_NODES = 1500
_GAMES_A_REPORT = 2000
_SHARE_OF_NAMED_PRESET = 0.6
# People reach positions that the player never would, and the chances have to hold there too.
_SHARE_OF_CARELESS_OPENINGS = 0.15
_MOST_CARELESS_MOVES = 40
_FINAL_RATE = 0.2  # of the first


def train(name: str, weights: Weights, random: Random, *, games: int, nodes: int, rate: float) -> None:
    presets = [preset.rules for preset in PRESETS.values() if not preset.rules.thoughtful]
    served = [rules for rules in presets if network_name(rules) == name]
    self_play = SelfPlay(weights, nodes, _MOST_NODES)
    wins = 0
    for number in range(1, games + 1):
        rules = random.choice(served)
        if name in PRESETS and random.random() < _SHARE_OF_NAMED_PRESET:
            rules = PRESETS[name].rules
        game = _opening(rules, random)
        end = self_play.play(rules, game.position, tuple(card for card in game.deck if not game.has_seen(card)))
        if end is not None:
            won = winning_line(rules, end, _MOST_NODES) is not None
            self_play.finish(won)
            wins += won
        self_play.learn(rate * _FINAL_RATE ** (number / games))
        if number % _GAMES_A_REPORT == 0:
            print(f"{number:,} games: won {wins / _GAMES_A_REPORT:.1%} of the last {_GAMES_A_REPORT:,}", flush=True)
            wins = 0


def _opening(rules: Rules, random: Random) -> Game:
    cards = rules.layout.pack.cards
    game = Game.start(rules, tuple(random.sample(cards, len(cards))))
    for _ in range(random.randrange(_MOST_CARELESS_MOVES) if random.random() < _SHARE_OF_CARELESS_OPENINGS else 0):
        if moves := [move for move in game.legal_moves() if move != UNDO]:
            game = game.play(random.choice(moves))
    return game


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=NETWORKS)
    parser.add_argument("--games", type=int, default=50_000)
    parser.add_argument("--nodes", type=int, default=60, help="positions searched for each choice")
    parser.add_argument("--rate", type=float, default=0.003, help="the learning rate at the start")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="weights to go on from, in place of random ones")
    parser.add_argument("--output", type=Path, help="where to save, in place of the network's own file")
    options = parser.parse_args(arguments)
    random = Random(options.seed)
    if options.start:
        weights = read_weights(options.start)
    else:
        weights = Weights()
        weights.randomise(random)
    train(options.network, weights, random, games=options.games, nodes=options.nodes, rate=options.rate)
    write_weights(weights, options.output or weights_path(options.network))


if __name__ == "__main__":
    main()
