"""Training a network by self-play."""

from collections.abc import Iterator
from random import Random

from klondike_engine.blind.kernel import Weights
from klondike_engine.blind.networks import network_name
from klondike_engine.blind.player import winning_line
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import UNDO
from klondike_engine.rules.position import Position
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.ruleset import Rules
from klondike_engine.training.kernel import SelfPlay

# A plan that is not found counts as a loss. Few positions need the larger number, but those are mostly wins.
_NODES, _MOST_NODES = 64, 10_000
_SHARE_OF_NAMED_PRESET = 0.8
# People reach positions that the player never would, and the chances have to hold there too.
_SHARE_OF_CARELESS_OPENINGS = 0.15
_MOST_CARELESS_MOVES = 40


def learning_rates(rate: float, games: int) -> Iterator[float]:
    """They fall steadily to nothing."""
    return (rate * (1 - number / games) for number in range(games))


def train(name: str, weights: Weights, random: Random, rates: Iterator[float]) -> Iterator[float]:
    """Learn from a game at each rate, and yield its result: 1 or 0, or the chance at which it was left."""
    presets = [preset.rules for preset in PRESETS.values() if not preset.rules.thoughtful]
    served = [rules for rules in presets if network_name(rules) == name]
    self_play = SelfPlay(weights, _NODES, _MOST_NODES)
    for rate in rates:
        rules = random.choice(served)
        if name in PRESETS and random.random() < _SHARE_OF_NAMED_PRESET:
            rules = PRESETS[name].rules
        game = opening(rules, random)
        end = self_play.play(rules, game.position, tuple(card for card in game.deck if not game.has_seen(card)))
        if isinstance(end, Position):
            end = float(winning_line(rules, end, _MOST_NODES) is not None)
            self_play.finish(end)
        self_play.learn(rate)
        yield end


def opening(rules: Rules, random: Random) -> Game:
    cards = rules.layout.pack.cards
    game = Game.start(rules, tuple(random.sample(cards, len(cards))))
    for _ in range(random.randrange(_MOST_CARELESS_MOVES) if random.random() < _SHARE_OF_CARELESS_OPENINGS else 0):
        if moves := [move for move in game.legal_moves() if move != UNDO]:
            game = game.play(random.choice(moves))
    return game
