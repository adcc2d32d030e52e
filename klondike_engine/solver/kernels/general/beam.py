"""Beam search for a shorter win than the best known, which can be paused and taken up again.

Each sweep goes a step at a time from the start, keeping the most promising positions of each layer and none that
is bound to take as long as the best line. Any shorter win must pass through a position that was dropped, so the
least bound among those is a bound for the deal. A sweep that drops none is a proof.
"""

from collections.abc import Sequence
from functools import partial, reduce

import cython

from klondike_engine.rules.moves import apply_move
from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import SETTLE, Board, board_for
from klondike_engine.solver.kernels.general.costs import MOVE, to_shorten
from klondike_engine.solver.kernels.general.dead_ends import is_dead_end
from klondike_engine.solver.kernels.general.estimate import Estimate
from klondike_engine.solver.kernels.general.steps import StepList
from klondike_engine.solver.kernels.general.tables import RuleTables, tables_for
from klondike_engine.solver.kernels.general.tree import Tree
from klondike_engine.solver.kernels.machine import Block, Int, Word, Words

# A node's note is three numbers of 16 bits: its moves so far, its bound on the whole line, and its score.
LARGEST = cython.declare(Int, 0xFFFF)
SUPERSEDED = cython.declare(Word, 0xFFFFFFFFFFFF)
LAYERS_TO_SAVE_FOR = cython.declare(Int, 10)
MOST_IDLE_LAYERS = cython.declare(Int, 8)
ALWAYS_TESTED_ONE_IN = cython.declare(Int, 8)
TESTS_A_DEAD_END = cython.declare(Int, 12)
MOST_TESTS_EARNED = cython.declare(Int, 200)


@cython.final
@cython.cclass
class Beam:
    position: Position
    line: list[Move]
    bound: Int
    start: Board
    child: Board
    tree: Tree
    steps: StepList
    estimate: Estimate
    tests_earned: Int

    # The sweep in progress.
    width: Int
    most_nodes: Int
    least_dropped: Int
    least_guess: Int
    idle_layers: Int  # full layers since that guess fell; after too many, the beam is taken for lost and dropped
    played: Int
    node: Int  # the next to expand
    layer_end: Int
    layer_cutoff: Int  # the worst score that is expanded

    # The layer being made.
    room: Int  # how many nodes it may keep
    kept: Int
    cutoff: Int  # the worst score that is kept
    best_score: Int
    scores: Words  # how many kept nodes have each score
    memory: Block

    def __init__(
        self, rules: Rules, position: Position, line: Sequence[Move], most_bytes: Int, deadlock_work: Int
    ) -> None:
        tables: RuleTables = tables_for(rules, True)
        self.position = position
        self.line = list(line)
        self.start = board_for(tables, position)
        self.child = Board(tables)
        self.memory = Block(LARGEST + 1)
        self.scores = self.memory.words
        self.tree = Tree(self.start, most_bytes * 15 // 16 - 8 * LARGEST)
        self.steps = StepList(tables, True)
        self.estimate = Estimate(tables, to_shorten(rules), most_bytes // 16, deadlock_work)
        self.tests_earned = 0
        self.best_score = self.cutoff = 0
        self.estimate.set_parent(self.start)
        self.estimate.weigh(self.start)
        self.bound = self.estimate.bound

    @property
    def best_line(self) -> list[Move]:
        return self.line

    @property
    def lower_bound(self) -> int:
        """No win is shorter."""
        return self.bound

    @property
    def states(self) -> int:
        """How many positions the last sweep has stored."""
        return self.tree.size

    @property
    def capacity(self) -> int:
        return self.tree.capacity

    def begin(self, width: Int, most_nodes: Int, played: Int = 0) -> None:
        """Start a sweep after so many moves of the best line. It narrows as it nears `most_nodes` positions."""
        self.played = played
        self.start.lay_out(reduce(partial(apply_move, self.start.tables.rules), self.line[:played], self.position))
        self.start.length = played
        self.width = width
        self.most_nodes = min(most_nodes, self.tree.capacity)
        self.least_dropped = self.least_guess = LARGEST
        self.idle_layers = 0
        self.tree.clear()
        self.node = self.layer_end = 1
        self.open_layer()
        self.estimate.set_parent(self.start)
        self.reach(0, self.start, SETTLE)

    def run(self, work: Int) -> bool:
        """Look at so many more positions, and say whether the sweep is over."""
        tree: Tree = self.tree
        for _ in range(work):
            if self.node == self.layer_end:
                if self.node > tree.size:
                    if not self.played:
                        self.bound = max(self.bound, min(self.least_dropped, len(self.line)))
                    return True
                self.next_layer()
                continue
            note: Word = tree.note(self.node)
            bound: Int = note >> 16 & LARGEST
            score: Int = note >> 32
            if score > self.layer_cutoff:
                self.least_dropped = min(self.least_dropped, bound)
            elif bound < len(self.line):
                self.expand(self.node, bound)
            self.node += 1
        return False

    @cython.cfunc
    def next_layer(self) -> cython.void:
        self.layer_end = self.tree.size + 1
        self.layer_cutoff = self.cutoff
        self.idle_layers += self.kept >= self.room
        if self.idle_layers > MOST_IDLE_LAYERS:
            self.layer_cutoff = -1
        self.open_layer()

    @cython.cfunc
    def open_layer(self) -> cython.void:
        score: Int
        for score in range(self.best_score, self.cutoff + 1):
            self.scores[score] = 0
        self.room = min(self.width, max(1, (self.most_nodes - self.tree.size) // LAYERS_TO_SAVE_FOR))
        self.kept = self.cutoff = 0
        self.best_score = LARGEST

    @cython.cfunc
    @cython.exceptval(check=True)
    def expand(self, node: Int, bound: Int) -> cython.void:
        board: Board = self.tree.board(node)
        self.steps.fill(board)
        if not self.steps.size:
            return
        # The test is a quarter of the work, so where it seldom finds anything it is seldom made.
        if self.tests_earned > 0 or node % ALWAYS_TESTED_ONE_IN == 0:
            if is_dead_end(board, self.steps.drawable):
                self.tests_earned = min(self.tests_earned + TESTS_A_DEAD_END, MOST_TESTS_EARNED)
                return
            self.tests_earned = max(self.tests_earned - 1, 0)
        if not self.tree.make_room(node, self.steps.size):
            self.least_dropped = min(self.least_dropped, bound)
            return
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
        self.estimate.weigh(child)
        bound: Int = child.length + self.estimate.bound
        if bound >= len(self.line):
            return
        if child.is_won():
            self.line = self.line[: self.played] + self.tree.line(parent, step)
            return
        score: Int = min(MOVE * child.length + self.estimate.guess, LARGEST - 1)
        if bound >= LARGEST or (self.kept >= self.room and score >= self.cutoff):
            self.least_dropped = min(self.least_dropped, bound)
            return
        digest: Word = child.digest()
        earlier: Int = self.tree.find(digest)
        if earlier:
            earlier_length: Int = self.tree.note(earlier) & LARGEST
            if earlier_length <= child.length:
                return
            self.tree.set_note(earlier, SUPERSEDED)
        self.tree.set_note(self.tree.add(digest, parent, step), child.length | bound << 16 | score << 32)
        self.keep(score)
        if self.estimate.guess < self.least_guess:
            self.least_guess = self.estimate.guess
            self.idle_layers = 0

    @cython.cfunc
    @cython.inline
    def keep(self, score: Int) -> cython.void:
        """Count a new node, and lower the cutoff as far as leaves the layer full."""
        self.scores[score] += 1
        self.kept += 1
        self.best_score = min(self.best_score, score)
        self.cutoff = max(self.cutoff, score)
        while True:
            worst: Int = self.scores[self.cutoff]
            if self.kept - worst < self.room and worst:
                return
            self.kept -= worst
            self.scores[self.cutoff] = 0
            self.cutoff -= 1
