"""Playing a few plans ahead on many layouts of the unseen cards, which tells a position's chance better than the
network can alone.
"""

import cython

from klondike_engine.blind.kernel.guess import Guess
from klondike_engine.blind.kernel.network import Weights, chance_of
from klondike_engine.blind.kernel.planner import Planner
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import Board, board_for
from klondike_engine.solver.kernels.general.tables import MOST_CARDS, RuleTables, tables_for
from klondike_engine.solver.kernels.machine import Arrays, Bytes, CardSet, Int, Real, has, only, scramble


@cython.final
@cython.cclass
class Playouts:
    """A position that it is given has the `unseen` cards in their places in any order.

    A layout is an order in which those cards turn up: the tableau's from its front, and the stock's from its back.
    So two moves that are compared on one layout turn up the same card, even from different piles.
    """

    tables: RuleTables
    planner: Planner
    guess: Guess
    unseen: CardSet
    order: Bytes
    front: Int
    back: Int
    arrays: Arrays

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self.tables = tables_for(rules, False)
        self.planner = Planner(self.tables, weights)
        self.guess = Guess(self.tables)
        self.arrays = Arrays()
        self.order = self.arrays.of_bytes(MOST_CARDS)

    def best_line(self, position: Position, unseen: Cards, nodes: Int, most_nodes: Int) -> list[Move] | None:
        """The moves of the plan that the network likes best."""
        self.planner.search(board_for(self.tables, position), self.tables.set_of(unseen), nodes, most_nodes)
        return self.planner.line(self.planner.ends[self.planner.best]) if self.planner.count else None

    def chances(
        self, position: Position, unseen: Cards, layouts: range, depth: Int, nodes: Int, most_nodes: Int
    ) -> list[float]:
        """For a position at the end of a plan: on each layout, the network's chance after `depth` more choices."""
        start: Board = board_for(self.tables, position)
        cards: CardSet = self.tables.set_of(unseen)
        chance: Real = chance_of(self.planner.log_odds(start, cards))
        chances = []
        for layout in layouts:
            self.guess.board.copy(start)
            self.shuffle(cards, layout)
            chances.append(self.play(chance, depth, nodes, most_nodes))
        return chances

    @cython.cfunc
    def shuffle(self, cards: CardSet, layout: Int) -> cython.void:
        """A card keeps its place in a layout as others are seen, so that chances change smoothly through a game.

        The cards take turns to come first, since the first matters most.
        """
        self.unseen = cards
        self.front = self.back = 0
        index: Int
        other: Int
        for index in range(self.guess.card_count):
            other = (scramble(scramble(scramble(layout + 1) ^ index)) >> 16) % (index + 1)
            self.order[index] = self.order[other]
            self.order[other] = index
        for index in range(self.guess.card_count):
            if has(cards, self.order[index]):
                self.order[self.back] = self.order[index]
                self.back += 1
        turn: Int = layout % self.back
        index = 0
        while turn or not has(cards, self.guess.jumbled[index]):
            turn -= has(cards, self.guess.jumbled[index])
            index += 1
        for other in range(self.back):
            if self.order[other] == self.guess.jumbled[index]:
                self.order[other] = self.order[0]
                self.order[0] = self.guess.jumbled[index]

    @cython.cfunc
    @cython.exceptval(check=True)
    def play(self, chance: Real, depth: Int, nodes: Int, most_nodes: Int) -> Real:
        board: Board = self.guess.board
        while depth:
            self.show_cards()
            if not self.unseen:
                break
            self.planner.search(board, self.unseen, nodes, most_nodes)
            if not self.planner.count:
                return 0
            chance = self.planner.best_chance()
            board.copy(self.planner.tree.board(self.planner.ends[self.planner.best]))
            # Looking through the stock is no choice.
            if self.planner.count > 1 or board.tops & self.unseen:
                depth -= 1
        return chance

    @cython.cfunc
    def show_cards(self) -> cython.void:
        board: Board = self.guess.board
        index: Int
        for index in range(board.drawn):
            if has(self.unseen, board.row[index]):
                self.back -= 1
                self.show(board.row[index], self.order[self.back])
        for index in range(self.tables.width):
            if has(self.unseen, board.top[index]):
                self.show(board.top[index], self.order[self.front])
                self.front += 1

    @cython.cfunc
    def show(self, guessed: Int, card: Int) -> cython.void:
        self.guess.rotate(only(guessed) | only(card))
        self.unseen &= ~only(card)
