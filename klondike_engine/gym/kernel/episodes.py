"""Games that are stepped together. The arrays are NumPy's, of one byte an item, with a row for each game."""

import operator
from typing import Any

import cython

from klondike_engine.gym.kernel.episode import Episode
from klondike_engine.rules.game import Game
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import Board, board_for
from klondike_engine.solver.kernels.general.progress import ProgressSearch
from klondike_engine.solver.kernels.general.tables import RuleTables, tables_for
from klondike_engine.solver.kernels.machine import (
    Bytes,
    Flag,
    Int,
    Words,
    bytes_from,
    bytes_in,
    copy_bytes,
    size_of,
    words_in,
)


@cython.final
@cython.cclass
class Episodes:
    tables: RuleTables
    progress: ProgressSearch
    episodes: list[Episode]
    bare: Board
    count: Int
    most_passes: Int

    def __init__(self, rules: Rules, stuck_rules: Rules, count: Int, stuck_bytes: Int, most_passes: Int) -> None:
        """Whether a game is stuck is decided as `is_stuck` does it, under `stuck_rules` and in `stuck_bytes`."""
        self.tables = tables_for(rules, True)
        self.progress = ProgressSearch(stuck_rules, stuck_bytes)
        self.episodes = []
        piles, reserves = ((),) * len(rules.layout.piles), ((),) * rules.layout.reserves
        foundations = ((),) * len(rules.layout.pack.suits)
        self.bare = board_for(self.tables, Position(piles, piles, foundations, (), (), reserves, 1, 0))
        self.count = count
        self.most_passes = most_passes

    def begin(self, index: Int, game: Game) -> None:
        """The first time round, the games must begin in order."""
        if index == len(self.episodes):
            self.episodes.append(Episode(self.tables, self.progress))
        episode: Episode = self.episodes[index]
        episode.begin(game)

    def deal(self, index: Int, deck: list[int]) -> None:
        """Begin a game again, with an order of the numbers of the pack's cards."""
        episode: Episode = self.episodes[index]
        episode.deal(self.bare, deck)

    def step_first(self, action: Any) -> tuple[bool, float, bool, bool]:
        """Whether the action was legal, its reward, and whether the game is over and won."""
        self.check(operator.index(action))
        episode: Episode = self.episodes[0]
        home: Int = size_of(episode.board.home)
        is_legal: Flag = episode.play(action)
        reward: float = float(size_of(episode.board.home) - home) / len(self.tables.names)
        return is_legal, reward, episode.is_over, episode.board.is_won()

    def step_all(self, actions: object, skipped: object, gains: object, is_over: object, is_won: object) -> None:
        """For each game not `skipped`, write the cards that went home, and whether it is over and won.

        The actions have 64 bits each. All are checked before any game is changed.
        """
        chosen: Words = words_in(actions, self.count)
        index: Int
        for index in range(self.count):
            self.check(chosen[index])
        skip: Bytes = bytes_in(skipped, self.count)
        gain: Bytes = bytes_in(gains, self.count)
        over: Bytes = bytes_in(is_over, self.count)
        won: Bytes = bytes_in(is_won, self.count)
        for index in range(self.count):
            if not skip[index]:
                episode: Episode = self.episodes[index]
                home: Int = size_of(episode.board.home)
                episode.play(chosen[index])
                gain[index] = size_of(episode.board.home) - home
                over[index] = episode.is_over
                won[index] = episode.board.is_won()

    def observe(self, cards: object, sizes: object, passes: object, masks: object) -> None:
        """The masks must start as zero."""
        card_bytes: Int = 2 * len(self.tables.names)
        places: Int = self.tables.pile_count + self.tables.width + 2
        actions: Int = len(self.tables.actions)
        card_rows: Bytes = bytes_in(cards, self.count * card_bytes)
        size_rows: Bytes = bytes_in(sizes, self.count * places)
        pass_rows: Bytes = bytes_in(passes, self.count)
        mask_rows: Bytes = bytes_in(masks, self.count * actions)
        index: Int
        for index in range(len(self.episodes)):
            episode: Episode = self.episodes[index]
            copy_bytes(bytes_from(card_rows, index * card_bytes), episode.observation.cards, card_bytes)
            copy_bytes(bytes_from(size_rows, index * places), episode.observation.sizes, places)
            episode.moves.mark(bytes_from(mask_rows, index * actions))
            pass_rows[index] = min(episode.board.pass_number, self.most_passes)

    @cython.cfunc
    @cython.exceptval(check=True)
    def check(self, action: Int) -> cython.void:
        if len(self.episodes) < self.count:
            raise RuntimeError("Reset the environment before its first step.")
        if not 0 <= action < len(self.tables.actions):
            raise ValueError(f"An action is from 0 to {len(self.tables.actions) - 1}, not {action}.")
