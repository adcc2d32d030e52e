"""Best-first search for any win, which can be paused and taken up again.

Steered by the guess alone, it would spend its whole budget on the harmless moves that follow one early mistake.
So a position also looks worse the more often others like it have been expanded.
"""

import cython

from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.containers import BucketQueue
from klondike_engine.solver.kernels.general.board import SETTLE, Board, board_for
from klondike_engine.solver.kernels.general.costs import TO_WIN
from klondike_engine.solver.kernels.general.dead_ends import is_dead_end
from klondike_engine.solver.kernels.general.estimate import Estimate
from klondike_engine.solver.kernels.general.steps import StepList
from klondike_engine.solver.kernels.general.tables import RuleTables, tables_for
from klondike_engine.solver.kernels.general.tree import Tree
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words, hash_of, highest, size_of
from klondike_engine.solver.verdict import Verdict

PRIORITIES = cython.declare(Int, 8192)
# Positions are alike if the same cards have yet to move in the piles, or in the talon, or if as many have in all.
KINDS = cython.declare(Int, 4096)
# What each doubling of the visits to such positions adds to the guess.
PILES_ALIKE = cython.declare(Int, 48)
TALON_ALIKE = cython.declare(Int, 44)
STAGE_ALIKE = cython.declare(Int, 38)


@cython.final
@cython.cclass
class GeneralSearch:
    position: Position
    most_bytes: Int
    tree: Tree
    steps: StepList
    estimate: Estimate
    child: Board
    win: list[Move] | None
    is_complete: Flag  # whether there has been room for every position
    queue: BucketQueue
    visits: Words  # for each of the three likenesses, how often each kind has been expanded
    memory: Block

    def __init__(self, rules: Rules, position: Position, most_bytes: Int) -> None:
        self.position = position
        self.most_bytes = most_bytes
        self.begin(tables_for(rules, False, True))

    def begin(self, tables: RuleTables) -> None:
        start: Board = board_for(tables, self.position)
        self.tree = Tree(start, self.most_bytes * 3 // 4)
        self.steps = StepList(tables, True)
        self.estimate = Estimate(tables, TO_WIN, self.most_bytes // 32, 0)
        self.child = Board(tables)
        self.memory = Block(3 * KINDS + self.tree.capacity + 1)
        self.visits = self.memory.words
        self.queue = BucketQueue(PRIORITIES)
        self.queue.links, self.queue.stride = self.memory.words_from(3 * KINDS), 1
        self.win = None
        self.is_complete = True
        self.estimate.set_parent(start)
        self.reach(0, start, SETTLE)

    @property
    def states(self) -> int:
        """How many positions have been stored."""
        return self.tree.size

    def run(self, work: Int) -> Verdict | None:
        """Expand so many more positions. None means that there is more to do."""
        while self.win is None and work:
            node: Int = self.pop()
            if node:
                self.expand(node)
            elif self.is_complete and self.steps.has_met_ring and self.steps.tables.swaps_twins:
                self.begin(tables_for(self.steps.tables.rules, False, False))
            else:
                return "unwinnable" if self.is_complete else "unknown"
            work -= 1
        return None if self.win is None else "winnable"

    def line(self) -> list[Move]:
        """The moves that win, once `run` has found that there are some."""
        assert self.win is not None
        return self.win

    @cython.cfunc
    @cython.exceptval(check=True)
    def expand(self, node: Int) -> cython.void:
        board: Board = self.tree.board(node)
        self.steps.fill(board)
        if not self.steps.size or is_dead_end(board, self.steps.drawable):
            return
        if not self.tree.make_room(node, self.steps.size):
            self.is_complete = False
            if self.tree.size + self.steps.size > self.tree.capacity:
                self.queue.clear()
            return
        note: Word = self.tree.note(node)
        self.visits[note & KINDS - 1] += 1
        self.visits[KINDS + (note >> 12 & KINDS - 1)] += 1
        self.visits[2 * KINDS + (note >> 24 & KINDS - 1)] += 1
        self.estimate.set_parent(board)
        index: Int
        for index in range(self.steps.size):
            self.reach(node, board, self.steps.steps[index])

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=True)
    def reach(self, parent: Int, board: Board, step: Word) -> cython.void:
        child: Board = self.child
        child.copy(board)
        child.play(step)
        if child.is_won():
            self.win = self.tree.line(parent, step)
            return
        digest: Word = child.digest()
        if self.tree.find(digest):
            return
        node: Int = self.tree.add(digest, parent, step)
        self.estimate.weigh(child)
        guess: Word = self.estimate.guess
        in_piles: Word = hash_of(child.unmoved & ~child.talon, 0) >> 52
        in_talon: Word = hash_of(child.talon, 0) >> 52
        self.tree.set_note(node, in_piles | in_talon << 12 | size_of(child.unmoved) << 24 | guess << 36)
        self.queue.push(node, self.priority(node))

    @cython.cfunc
    @cython.inline
    def priority(self, node: Int) -> Int:
        """Lower is better."""
        note: Word = self.tree.note(node)
        priority: Int = (
            (note >> 36)
            + PILES_ALIKE * highest(self.visits[note & KINDS - 1] + 1)
            + TALON_ALIKE * highest(self.visits[KINDS + (note >> 12 & KINDS - 1)] + 1)
            + STAGE_ALIKE * highest(self.visits[2 * KINDS + (note >> 24 & KINDS - 1)] + 1)
        )
        return min(priority, PRIORITIES - 1)

    @cython.cfunc
    def pop(self) -> Int:
        """The latest of the best nodes, or 0 if there are none."""
        node: Int = self.queue.pop()
        while node:
            priority: Int = self.priority(node)
            if priority == self.queue.best:
                break
            self.queue.push(node, priority)  # others like it have been expanded while it waited
            node = self.queue.pop()
        return node
