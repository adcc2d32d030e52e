"""Best-first search for a win, which can be paused and taken up again."""

import cython

from klondike_engine.solver.kernels.klondike.board import BOARD_WORDS, TO_HOME, Bitboard
from klondike_engine.solver.kernels.klondike.deal import DealMasks
from klondike_engine.solver.kernels.klondike.expansion import Expansion
from klondike_engine.solver.kernels.klondike.frontier import Frontier
from klondike_engine.solver.kernels.klondike.ranking import Ranking
from klondike_engine.solver.kernels.klondike.relaxed import RelaxedBoard
from klondike_engine.solver.kernels.machine import Block, Int, Word, Words, lowest

OPEN = cython.declare(Int, 0)
WON = cython.declare(Int, 1)
LOST = cython.declare(Int, 2)
OUT_OF_MEMORY = cython.declare(Int, 3)

STAGES_PER_WORK = cython.declare(Int, 8)
# A long search is most likely a proof, for which order is of no account and depth first is kinder to the cache.
# So it *dives*: it ranks one position, and then takes the latest for this share of the work done so far.
WORK_PER_DIVE_STEP = cython.declare(Int, 2048)
BATCH = cython.declare(Int, 32)  # successors whose places in the table are fetched from memory together


@cython.final
@cython.cclass
class KlondikeSearch:
    deal: DealMasks
    board: Bitboard
    expansion: Expansion
    relaxed: RelaxedBoard
    ranking: Ranking
    frontier: Frontier
    status: Int
    work: Int  # one for each position expanded, and more for one with many preparations
    dive: Int  # steps left in the present dive
    winner: Int
    batch: Words
    memory: Block

    def __init__(self, deal: DealMasks, most_bytes: Int) -> None:
        self.deal = deal
        self.board = Bitboard(deal)
        self.expansion = Expansion(deal)
        self.relaxed = RelaxedBoard(self.expansion.talon)
        self.frontier = Frontier(self.expansion.talon, most_bytes)
        self.memory = Block(BATCH * BOARD_WORDS)
        self.batch = self.memory.words

    @cython.cfunc
    def begin(self, root: Bitboard) -> cython.void:
        self.ranking = Ranking(self.deal)
        self.frontier.clear()
        self.status = OPEN
        self.work = self.dive = 0
        self.board.copy(root)
        self.board.settle()
        self.reach(self.board, 0)

    @cython.cfunc
    def run(self, work: Int) -> Int:
        """Do about that much more work, and return the status."""
        work += self.work
        while self.status == OPEN and self.work < work:
            node: Int = self.frontier.queue.pop()
            if node:
                self.expand(node)
            else:
                self.status = LOST
        return self.status

    @cython.cfunc
    def expand(self, node: Int) -> cython.void:
        board: Bitboard = self.board
        self.frontier.load(node, board)
        if self.dive:
            self.dive -= 1
        else:
            priority: Int = self.ranking.priority(board)
            if priority > self.frontier.queue.best:
                self.frontier.queue.push(node, priority)  # others like it have been expanded while it waited
                return
            self.dive = self.work // WORK_PER_DIVE_STEP
        self.work += 1
        self.expansion.begin(board)
        if self.relaxed.is_dead_end(board):
            return
        self.ranking.visit(board)
        size: Int = BATCH
        while size == BATCH:
            size = self.fill_batch()
            index: Int
            for index in range(size):
                board.load(self.batch, index * BOARD_WORDS)
                self.reach(board, node)
                if self.status != OPEN:
                    return
        self.work += self.expansion.stage_count // STAGES_PER_WORK

    @cython.cfunc
    @cython.inline
    def fill_batch(self) -> Int:
        size: Int = 0
        while size < BATCH and self.expansion.advance():
            self.expansion.child.store(self.batch, size * BOARD_WORDS)
            self.frontier.expect(self.expansion.child)
            size += 1
        return size

    @cython.cfunc
    @cython.inline
    def reach(self, board: Bitboard, parent: Int) -> cython.void:
        if not self.frontier.make_room():
            self.status = OUT_OF_MEMORY
            return
        node: Int = self.frontier.add(board, parent)
        if not node:
            return
        if board.is_won():
            self.status = WON
            self.winner = node
        else:
            self.frontier.queue.push(node, self.frontier.queue.best if self.dive else self.ranking.priority(board))

    @cython.cfunc
    def winning_path(self) -> list[int]:
        """The unmoved cards at each position on the way to the win."""
        path = []
        node: Int = self.winner
        while node:
            self.frontier.load(node, self.board)
            path.append(self.board.unmoved)
            node = self.frontier.parent(node)
        return path[::-1]

    @cython.cfunc
    def winning_steps(self, root: Bitboard) -> list[int]:
        """The steps from the board given to `begin` to one that is won."""
        return trace(self.frontier, self.expansion, root, self.winner)


@cython.cfunc
def trace(frontier: Frontier, expansion: Expansion, root: Bitboard, node: Int) -> list[int]:
    """The steps that lead to a node from the board that was settled to make the first."""
    nodes = []
    while frontier.parent(node):
        nodes.append(node)
        node = frontier.parent(node)
    steps: list[int] = []
    board: Bitboard = Bitboard(root.deal)
    target: Bitboard = Bitboard(root.deal)
    board.copy(root)
    trace_settling(board, steps)
    for node in reversed(nodes):
        frontier.load(node, target)
        expansion.begin(board)
        while expansion.advance() and not expansion.child.equals(target):
            pass
        steps += expansion.preparations()
        steps.append(expansion.step)
        board.copy(expansion.board)
        board.play(expansion.step)
        if expansion.settled:
            trace_settling(board, steps)
    return steps


@cython.cfunc
def trace_settling(board: Bitboard, steps: list[int]) -> cython.void:
    while board.harmless():
        step: Word = lowest(board.harmless()) | TO_HOME
        steps.append(step)
        board.play(step)
