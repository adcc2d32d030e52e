"""What the single and the vector environment share: their spaces, their deals and their observations."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from klondike_engine.coach.stuck import STUCK_SEARCH_BYTES
from klondike_engine.formats.reader import read_game
from klondike_engine.gym.kernel import Episodes
from klondike_engine.rules.game import Game
from klondike_engine.rules.moves import every_move
from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.seeds import parse_seed
from klondike_engine.solver.redraw import without_shuffles

Observation = dict[str, NDArray[np.int8]]

MOST_STEPS = 1000
_MOST_PASSES = 99


class Task:
    def __init__(self, rules: str | Mapping[str, object]) -> None:
        self.rules = parse_rules(rules)
        layout = self.rules.layout
        self.cards = layout.pack.cards
        self.moves = every_move(layout)
        self.places = 2 * len(layout.piles) + len(layout.pack.suits) + layout.reserves + 2

    def observation_space(self) -> spaces.Dict:
        size = len(self.cards)
        return spaces.Dict(
            {
                "cards": spaces.Box(-1, np.tile([self.places - 1, size - 1], (size, 1)), dtype=np.int8),
                "sizes": spaces.Box(0, size, (self.places,), np.int8),
                "pass": spaces.Box(1, _MOST_PASSES, (1,), np.int8),
            }
        )

    def episodes(self, count: int) -> Episodes:
        return Episodes(self.rules, without_shuffles(self.rules), count, STUCK_SEARCH_BYTES, _MOST_PASSES)

    def deal(self, random: np.random.Generator, seed: int | None, options: dict[str, Any] | None) -> Game:
        """The option's deck, or else the deal of the seed, or else the generator's next."""
        if options and (unknown := options.keys() - {"deck"}):
            raise ValueError(f"The only option is 'deck', not {', '.join(sorted(map(repr, unknown)))}.")
        if options:
            return read_game(options["deck"], self.rules)
        if seed is None:
            return Game.start(self.rules, tuple([self.cards[card] for card in self.next_deck(random)]))
        return Game.from_seed(self.rules, parse_seed(seed))

    def next_deck(self, random: np.random.Generator) -> list[int]:
        """Dealing from a seed takes as long as a hundred steps, so the deals that follow one are plain shuffles."""
        deck = list(range(len(self.cards)))
        random.shuffle(deck)
        return deck

    def observe(self, episodes: Episodes, *count: int) -> tuple[Observation, NDArray[np.int8]]:
        """New arrays of the observation and the mask, with a first axis if `count` gives one."""
        cards, sizes = np.empty((*count, len(self.cards), 2), np.int8), np.empty((*count, self.places), np.int8)
        passes, mask = np.empty((*count, 1), np.int8), np.zeros((*count, len(self.moves)), np.int8)
        episodes.observe(cards, sizes, passes, mask)
        return {"cards": cards, "sizes": sizes, "pass": passes}, mask
