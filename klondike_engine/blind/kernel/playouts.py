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
from klondike_engine.solver.kernels.machine import Arrays, Bytes, CardSet, Flag, Int, Real, Word, has, only, scramble

# The first choice is shared by all the layouts that begin with the same card, so it can be searched for longer.
FIRST_CHOICE_EFFORT = cython.declare(Int, 3)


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
    story: Word  # a hash of where a playout began, and of the cards that it has shown
    first_choices: dict[int, tuple[Board, float, bool] | None]  # by story
    arrays: Arrays

    def __init__(self, rules: Rules, weights: Weights) -> None:
        self.tables = tables_for(rules, False)
        self.planner = Planner(self.tables, weights)
        self.guess = Guess(self.tables)
        self.first_choices = {}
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
        self.first_choices.clear()
        start: Board = board_for(self.tables, position)
        return self.chances_from(start, self.tables.set_of(unseen), layouts, depth, nodes, most_nodes)

    @cython.cfunc
    def chances_from(
        self, start: Board, cards: CardSet, layouts: range, depth: Int, nodes: Int, most_nodes: Int
    ) -> list[float]:
        chance: Real = chance_of(self.planner.log_odds(start, cards))
        chances = []
        for layout in layouts:
            self.guess.board.copy(start)
            self.story = start.digest()
            self.shuffle(cards, layout)
            chances.append(self.play(chance, depth, nodes, most_nodes))
        return chances

    @cython.cfunc
    def shuffle(self, cards: CardSet, layout: Int) -> cython.void:
        """A card keeps its place in a layout as others are seen, so that chances change smoothly through a game.

        The cards take turns to come first, in the tableau and in the stock, since the first matters most.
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
        self.bring_to(0, layout % self.back)
        if self.back > 1 and cards & self.guess.board.talon:
            # Each round of the cards pairs them differently.
            self.bring_to(self.back - 1, (layout + 1 + layout // self.back % (self.back - 1)) % self.back)

    @cython.cfunc
    def bring_to(self, place: Int, turn: Int) -> cython.void:
        """Swap into that place of the order the unseen card whose turn it is."""
        cards: CardSet = self.unseen
        index: Int = 0
        other: Int
        while turn or not has(cards, self.guess.jumbled[index]):
            turn -= has(cards, self.guess.jumbled[index])
            index += 1
        for other in range(self.back):
            if self.order[other] == self.guess.jumbled[index]:
                self.order[other] = self.order[place]
                self.order[place] = self.guess.jumbled[index]
                return

    @cython.cfunc
    @cython.exceptval(check=True)
    def play(self, chance: Real, depth: Int, nodes: Int, most_nodes: Int) -> Real:
        board: Board = self.guess.board
        is_first: Flag = True
        while depth:
            self.show_cards()
            if not self.unseen:
                break
            choice = self.first_choice(nodes, most_nodes) if is_first else self.choice(nodes, most_nodes)
            if choice is None:
                return 0
            board.copy(choice[0])
            chance = choice[1]
            depth -= cython.cast(Flag, choice[2])
            is_first = False
        return chance

    @cython.cfunc
    def choice(self, nodes: Int, most_nodes: Int) -> tuple[Board, float, bool] | None:
        """Where the best plan ends, its chance, and whether it counts: looking through the stock is no choice."""
        self.planner.search(self.guess.board, self.unseen, nodes, most_nodes)
        if not self.planner.count:
            return None
        end: Board = self.planner.tree.board(self.planner.ends[self.planner.best])
        return end, self.planner.best_chance(), self.planner.count > 1 or end.tops & self.unseen != 0

    @cython.cfunc
    def first_choice(self, nodes: Int, most_nodes: Int) -> tuple[Board, float, bool] | None:
        if self.story not in self.first_choices:
            choice = self.choice(FIRST_CHOICE_EFFORT * nodes, most_nodes)
            if choice is not None:
                kept: Board = Board(self.tables)
                kept.copy(choice[0])
                choice = kept, choice[1], choice[2]
            self.first_choices[self.story] = choice
        return self.first_choices[self.story]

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
        self.story = scramble(scramble(self.story) ^ card)
