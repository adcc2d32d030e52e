"""Which position to expand next.

Cards uncovered and cards at home make a position look good. On that alone, one early mistake would trap the
search among the countless harmless moves that follow it. So a position looks worse the more often the search has
expanded others like it, and the further it strays from a line that is known to win an easier game.
"""

import cython

from klondike_engine.solver.kernels.klondike.board import Bitboard
from klondike_engine.solver.kernels.klondike.deal import DealMasks
from klondike_engine.solver.kernels.klondike.frontier import PRIORITIES
from klondike_engine.solver.kernels.klondike.masks import ALL, FIRST_COLOUR
from klondike_engine.solver.kernels.klondike.talon import drawn_of, recycles_of
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words, count, highest, scramble

# A *view* is a set of cards. Positions that have moved the same cards of it are of one *kind* in that view.
VIEWS = cython.declare(Int, 6)
LOW_RANKS = cython.declare(Word, 0xFFFFFFF)
KIND_BITS = cython.declare(Int, 10)
KINDS = cython.declare(Int, 1 << KIND_BITS)
DEPTHS = cython.declare(Int, 53)  # from 0 to 52 cards may be unmoved

# The weights were tuned on random deals.
PER_COLUMN_CARD = cython.declare(Int, 3)
PER_CARD_NOT_HOME = cython.declare(Int, 3)
PER_DOUBLING_OF_DEPTH_VISITS = cython.declare(Int, 20)
PER_DOUBLING_OF_KIND_VISITS = cython.declare(Int, 6)
PER_CARD_ASTRAY = cython.declare(Int, 10)


@cython.final
@cython.cclass
class Ranking:
    deal: DealMasks
    views: Words
    kind_visits: Words  # for each view, how often each kind has been expanded
    depth_visits: Words  # how often a position with so many unmoved cards has been expanded
    guide: Words  # for each number of unmoved cards, which they were in an easier game's win
    is_guided: Flag
    memory: Block

    def __init__(self, deal: DealMasks) -> None:
        self.deal = deal
        self.memory = Block(VIEWS + 2 * DEPTHS + VIEWS * KINDS)
        self.views = self.memory.words
        self.guide = self.memory.words_from(VIEWS)
        self.depth_visits = self.memory.words_from(VIEWS + DEPTHS)
        self.kind_visits = self.memory.words_from(VIEWS + 2 * DEPTHS)
        self.is_guided = False
        view: Int
        half: Word
        for view, half in enumerate([deal.columns, LOW_RANKS, FIRST_COLOUR]):
            self.views[2 * view] = half
            self.views[2 * view + 1] = ~half & ALL

    @cython.cfunc
    def follow(self, path: list[int]) -> cython.void:
        """Prefer positions near this path: the unmoved cards at each of its positions, from first to last."""
        self.is_guided = True
        unmoved: Word
        depth: Int
        for depth in range(DEPTHS):
            self.guide[depth] = path[0]
        for unmoved in path:
            for depth in range(count(unmoved) + 1):
                self.guide[depth] = unmoved

    @cython.cfunc
    def visit(self, board: Bitboard) -> cython.void:
        self.depth_visits[count(board.unmoved)] += 1
        view: Int
        for view in range(VIEWS):
            self.kind_visits[self.kind(board, view)] += 1

    @cython.cfunc
    def priority(self, board: Bitboard) -> Int:
        """Lower is better."""
        depth: Int = count(board.unmoved)
        cost: Int = (
            depth
            + PER_COLUMN_CARD * count(board.unmoved & self.deal.columns)
            + PER_CARD_NOT_HOME * (52 - count(board.home))
            + PER_DOUBLING_OF_DEPTH_VISITS * highest(self.depth_visits[depth] + 1)
        )
        view: Int
        for view in range(VIEWS):
            cost += PER_DOUBLING_OF_KIND_VISITS * highest(self.kind_visits[self.kind(board, view)] + 1)
        if self.deal.limited:
            # A guide is no help here: it takes its cards at any time, and spends no passes on them.
            scarcity: Int = max(0, 3 - recycles_of(board.cursor))
            cost += scarcity * count(board.unmoved & self.deal.ordered) + 2 * drawn_of(board.cursor)
        elif self.is_guided:
            cost += PER_CARD_ASTRAY * count(board.unmoved ^ self.guide[depth])
        return min(cost, PRIORITIES - 1)

    @cython.cfunc
    @cython.inline
    def kind(self, board: Bitboard, view: Int) -> Int:
        return view * KINDS + (scramble(board.unmoved & self.views[view]) >> (64 - KIND_BITS))
