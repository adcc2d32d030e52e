"""Best-first search for a win, which can be paused and taken up again."""

import cython

from app.solver.core.board import TO_HOME, Board
from app.solver.core.dead_ends import is_dead_end
from app.solver.core.deal import Deal
from app.solver.core.expansion import Expansion
from app.solver.core.frontier import Frontier
from app.solver.core.machine import Block, Int, Word, Words, count, highest, lowest, scramble
from app.solver.core.talon import recycles_of

OPEN = cython.declare(Int, 0)
WON = cython.declare(Int, 1)
LOST = cython.declare(Int, 2)
OUT_OF_MEMORY = cython.declare(Int, 3)

REGIONS = cython.declare(Int, 1024)


@cython.final
@cython.cclass
class Search:
    deal: Deal
    board: Board
    expansion: Expansion
    frontier: Frontier
    status: Int
    expanded: Int
    winner: Int
    visits: Words  # how often each region of the game has been expanded
    memory: Block

    def __init__(self, deal: Deal, most_bytes: Int) -> None:
        self.deal = deal
        self.board = Board(deal)
        self.expansion = Expansion(deal)
        self.frontier = Frontier(self.expansion.talon, most_bytes)
        self.memory = Block(REGIONS)
        self.visits = self.memory.words

    @cython.cfunc
    def begin(self, root: Board) -> cython.void:
        region: Int
        for region in range(REGIONS):
            self.visits[region] = 0
        self.frontier.clear()
        self.status = OPEN
        self.expanded = 0
        self.board.copy(root)
        self.board.settle()
        self.reach(self.board, 0)

    @cython.cfunc
    def run(self, expansions: Int) -> Int:
        """Expand up to that many more positions, and return the status."""
        expansions += self.expanded
        while self.status == OPEN and self.expanded < expansions:
            node: Int = self.frontier.pop()
            if node:
                self.expand(node)
            else:
                self.status = LOST
        return self.status

    @cython.cfunc
    def expand(self, node: Int) -> cython.void:
        self.frontier.load(node, self.board)
        priority: Int = self.priority(self.board)
        if priority > self.frontier.best and priority < 1023:
            self.frontier.push(node, priority)
            return
        self.expanded += 1
        self.expansion.begin(self.board)
        if is_dead_end(self.board, self.expansion.talon):
            return
        self.visits[self.region(self.board)] += 1
        while self.status == OPEN and self.expansion.advance():
            self.reach(self.expansion.child, node)

    @cython.cfunc
    @cython.inline
    def reach(self, board: Board, parent: Int) -> cython.void:
        if self.frontier.is_full():
            self.status = OUT_OF_MEMORY
            return
        node: Int = self.frontier.add(board, parent)
        if not node:
            return
        if board.is_won():
            self.status = WON
            self.winner = node
        else:
            self.frontier.push(node, self.priority(board))

    @cython.cfunc
    @cython.inline
    def region(self, board: Board) -> Int:
        return scramble(board.anchors) & (REGIONS - 1)

    @cython.cfunc
    def priority(self, board: Board) -> Int:
        ordered: Int = count(board.unmoved & self.deal.ordered)
        cost: Int = (
            6 * count(board.unmoved & self.deal.columns)
            + 2 * ordered
            + (52 - count(board.home))
            + 4 * highest(self.visits[self.region(board)] + 1)
        )
        if self.deal.limited:
            cost += max(0, 3 - recycles_of(board.cursor)) * ordered + (board.cursor & 63)
        return cost

    @cython.cfunc
    def winning_steps(self, root: Board) -> list[int]:
        """The steps from the board given to `begin` to one that is won."""
        return trace(self.frontier, self.expansion, root, self.winner)


@cython.cfunc
def trace(frontier: Frontier, expansion: Expansion, root: Board, node: Int) -> list[int]:
    """The steps that lead to a node from the board that was settled to make the first."""
    nodes = []
    while frontier.parent(node):
        nodes.append(node)
        node = frontier.parent(node)
    steps: list[int] = []
    board: Board = Board(root.deal)
    target: Board = Board(root.deal)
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
def trace_settling(board: Board, steps: list[int]) -> cython.void:
    while board.harmless():
        step: Word = lowest(board.harmless()) | TO_HOME
        steps.append(step)
        board.play(step)
