"""Finding the plans that the seen cards allow.

The board holds some guess at the unseen cards, but no step moves one or draws past one. The network judges where each
plan ends, before the new card is known.
"""

import cython

from klondike_engine.blind.kernel.features import MOST_FEATURES, Features
from klondike_engine.blind.kernel.network import Network, Weights, chance_of
from klondike_engine.blind.plan import Plan
from klondike_engine.rules.notation import Move
from klondike_engine.solver.kernels.containers import BucketQueue
from klondike_engine.solver.kernels.general.board import (
    SETTLES,
    TALON,
    Board,
    card_of,
    make_step,
    shown_by,
    source_of,
    target_of,
    turns_of,
)
from klondike_engine.solver.kernels.general.steps import StepList
from klondike_engine.solver.kernels.general.tables import NO_CARD, RuleTables
from klondike_engine.solver.kernels.general.tree import NODE_WORDS, Tree
from klondike_engine.solver.kernels.machine import (
    Arrays,
    CardSet,
    CardSets,
    Flag,
    Int,
    Real,
    Reals,
    Shorts,
    Word,
    Words,
    first,
    has,
    only,
    size_of,
)

PLANNER_BYTES = cython.declare(Int, 1 << 20)
MOST_PLANS = cython.declare(Int, 1024)
WAY_BITS = cython.declare(Int, 16)
WAY_PART = cython.declare(Int, (1 << WAY_BITS) - 1)
NEVER = cython.declare(Int, 1 << 20)  # as a number of turns
COSTS = cython.declare(Int, 128)
# A step that could have been made sooner seldom belongs to the plan, and can mostly wait for the new card.
COST_OF_A_LATE_STEP = cython.declare(Int, 3)
LOG_ODDS_A_COST = cython.declare(Real, 0.03)
# With few passes, self-play wins too seldom to find out alone how dear each turn of the stock is.
LOG_ODDS_A_CARD_PASSED = cython.declare(Real, 0.04)


@cython.final
@cython.cclass
class Planner:
    """Tries the cheapest series of steps first. A step costs 1 if the one before made it possible.

    If it `counts_moves`, a position is taken up again when a way to it with fewer moves turns up.
    """

    tables: RuleTables
    counts_moves: Flag
    network: Network
    features: Features
    input: Shorts
    steps: StepList
    root: Board
    child: Board
    unseen: CardSet
    to_unseen: Int  # how many turns of the stock would show a new card, from the node being expanded
    tree: Tree
    queue: BucketQueue  # by cost
    # By node: the cards that could already go to the tableau, or home, at the last choice on the way to it.
    could_build: CardSets
    could_go_home: CardSets
    ways: Words  # by node: its moves, its cost and, for the end of a plan, that plan, in `WAY_BITS` each
    # By plan. They stay out of Python, since playouts want only the best.
    ends: Words  # its last node
    scores: Reals
    odds: Reals  # the network's own log-odds
    chores: Words
    count: Int
    best: Int
    arrays: Arrays

    def __init__(self, tables: RuleTables, weights: Weights, counts_moves: Flag = False) -> None:
        self.tables = tables
        self.counts_moves = counts_moves
        self.network = Network(weights)
        self.features = Features(tables)
        self.steps = StepList(tables)
        self.root = Board(tables)
        self.child = Board(tables)
        self.tree = Tree(self.root, PLANNER_BYTES)
        self.arrays = Arrays()
        self.could_build = self.arrays.of_sets(self.tree.capacity + 1)
        self.could_go_home = self.arrays.of_sets(self.tree.capacity + 1)
        self.ways = self.arrays.of_words(self.tree.capacity + 1)
        self.ends = self.arrays.of_words(MOST_PLANS)
        self.chores = self.arrays.of_words(MOST_PLANS)
        self.scores = self.arrays.of_reals(MOST_PLANS)
        self.odds = self.arrays.of_reals(MOST_PLANS)
        self.input = self.arrays.of_shorts(MOST_FEATURES)
        self.queue = BucketQueue(COSTS)
        self.queue.links, self.queue.stride = self.tree.notes, NODE_WORDS

    @cython.cfunc
    def log_odds(self, board: Board, unseen: CardSet) -> Real:
        self.features.write(board, unseen, self.input)
        return self.network.log_odds(self.input)

    @cython.cfunc
    @cython.exceptval(check=True)
    def search(self, board: Board, unseen: CardSet, nodes: Int, most_nodes: Int) -> cython.void:
        """Find plans by expanding so many nodes, or up to `most_nodes` while there is no plan."""
        self.root.copy(board)
        self.unseen = unseen
        self.tree.clear()
        self.count = self.best = 0
        self.queue.clear()
        self.tree.find(board.digest())
        node: Int = self.tree.add(board.digest(), 0, make_step(NO_CARD, 0, 0, 0))
        self.could_build[node] = self.could_go_home[node] = self.ways[node] = 0
        self.expand(node, 0)
        expanded: Int = 1
        while expanded < (nodes if self.count else most_nodes):
            node = self.queue.pop()
            if not node:
                break
            self.expand(node, self.queue.best)
            expanded += 1

    @cython.cfunc
    def best_chance(self) -> Real:
        return chance_of(self.odds[self.best]) if self.count else 0

    @cython.cfunc
    def plans(self) -> list[Plan]:
        """The best comes first."""
        plans = []
        for index in range(self.count):
            plans.append(Plan(self.scores[index], self.ends[index], chance_of(self.odds[index]), self.chores[index]))
        return sorted(plans, reverse=True)

    @cython.cfunc
    def line(self, node: Int) -> list[Move]:
        return self.tree.line(self.tree.parent(node), self.tree.step(node))

    @cython.cfunc
    @cython.exceptval(check=True)
    def expand(self, node: Int, cost: Int) -> cython.void:
        board: Board = self.tree.board(node)
        self.to_unseen = self.turns_to_unseen(board) if self.unseen & board.talon else NEVER
        step: Word = 0 if board.pending else self.forced_step(board)
        if step:
            if self.tree.make_room(node, 1):
                self.reach(node, board, step, cost, False)
            return
        self.steps.fill(board)
        if not self.tree.make_room(node, self.steps.size + 1):
            return
        could_build: CardSet = self.could_build[node]
        could_go_home: CardSet = self.could_go_home[node]
        if not board.pending:
            self.note_choices(node)
            if self.to_unseen != NEVER:
                self.reach(node, board, make_step(NO_CARD, 0, 0, self.to_unseen), cost + 1, False)
        index: Int
        for index in range(self.steps.size):
            step = self.steps.steps[index] & ~SETTLES
            if turns_of(step) >= self.to_unseen:
                continue
            if self.tables.passes and source_of(step) == TALON:
                self.reach(node, board, step, cost + self.talon_steps_before(step), False)
            else:
                earlier: CardSet = could_build if target_of(step) < self.tables.width else could_go_home
                is_late: Flag = not board.pending and has(earlier, card_of(step))
                self.reach(node, board, step, cost + (COST_OF_A_LATE_STEP if is_late else 1), is_late)

    @cython.cfunc
    def talon_steps_before(self, step: Word) -> Int:
        """With limited passes, talon cards must be taken as they come. So such a step costs only what it goes past."""
        count: Int = 0
        index: Int
        for index in range(self.steps.size):
            other: Word = self.steps.steps[index]
            count += source_of(other) == TALON and turns_of(other) < turns_of(step)
        return count

    @cython.cfunc
    def note_choices(self, node: Int) -> cython.void:
        self.could_build[node] = self.could_go_home[node] = 0
        index: Int
        for index in range(self.steps.size):
            step: Word = self.steps.steps[index]
            if target_of(step) < self.tables.width:
                self.could_build[node] |= only(card_of(step))
            else:
                self.could_go_home[node] |= only(card_of(step))

    @cython.cfunc
    @cython.exceptval(check=True)
    def reach(self, parent: Int, board: Board, step: Word, cost: Int, is_late: Flag) -> cython.void:
        child: Board = self.child
        child.copy(board)
        child.play(step)
        draws_unseen: Flag = turns_of(step) == self.to_unseen
        shows_card: Flag = draws_unseen or child.tops & self.unseen != 0
        # A card that could have been turned up sooner should have been: it costs nothing to know more.
        if shows_card and (is_late or self.count == MOST_PLANS):
            return
        digest: Word = child.digest() ^ draws_unseen
        earlier: Int = self.tree.find(digest)
        plan: Int = self.count
        if earlier:
            way: Int = self.ways[earlier]
            if not self.counts_moves or child.length >= way & WAY_PART:
                return
            cost = min(cost, way >> WAY_BITS & WAY_PART)
            plan = way >> 2 * WAY_BITS
        node: Int = self.tree.add(digest, parent, step)
        self.ways[node] = child.length | cost << WAY_BITS | plan << 2 * WAY_BITS
        if shows_card:
            self.set_plan(plan, node, child, cost)
            return
        self.queue.push(node, min(cost, COSTS - 1))
        self.could_build[node] = self.could_build[parent]
        self.could_go_home[node] = self.could_go_home[parent]

    @cython.cfunc
    def set_plan(self, plan: Int, node: Int, end: Board, cost: Int) -> cython.void:
        self.count += plan == self.count
        self.ends[plan] = node
        self.chores[plan] = end.length - self.root.length - size_of(end.home) + size_of(self.root.home)
        self.odds[plan] = self.log_odds(end, self.unseen)
        self.scores[plan] = self.odds[plan] - LOG_ODDS_A_COST * cost + self.haste(end)
        if self.scores[plan] >= self.scores[self.best]:
            self.best = plan

    @cython.cfunc
    def haste(self, end: Board) -> Real:
        root: Board = self.root
        if not self.tables.passes:
            return 0
        passed: Int = (end.pass_number - root.pass_number) * end.row_size + end.drawn - root.drawn
        return -LOG_ODDS_A_CARD_PASSED * passed

    @cython.cfunc
    @cython.exceptval(check=True)
    def turns_to_unseen(self, board: Board) -> Int:
        self.child.copy(board)
        turns: Int = 0
        while not shown_by(self.child) & self.unseen:
            self.child.turn()
            turns += 1
        return turns

    @cython.cfunc
    def forced_step(self, board: Board) -> Word:
        """A step that cannot be worse than any other, or 0: a safe card goes home, or the stock is looked through."""
        tables: RuleTables = self.tables
        cards: CardSet = board.tops
        if tables.any_time and self.to_unseen == NEVER:
            cards |= board.talon
        elif tables.has_waste and board.drawn and 0 < tables.safe_waste_pass <= board.pass_number:
            cards |= only(board.row[board.drawn - 1]) & board.talon
        cards &= board.ready
        while cards:
            card: Int = first(cards)
            cards &= cards - 1
            if board.is_safe(card):
                source: Int = TALON if has(board.talon, card) else board.pile_topped_by(card)
                return make_step(card, source, tables.foundation[card], 0)
        # With unlimited passes every card within reach comes round again, unless a card taken has shifted the draws.
        comes_round: Flag = not tables.keeps_order or board.drawn % tables.draw == 0
        if self.to_unseen != NEVER and tables.has_waste and not tables.passes and comes_round:
            return make_step(NO_CARD, 0, 0, self.to_unseen)
        return 0
