"""The positions that follow from one position.

Some steps are worth making only for the sake of another: a placed card going home, a card coming back,
a reserve card coming out. Call these *preparations*, and any other step *progress*. A successor is
any number of preparations and then one step of progress which needed them all. So the search never
stores the many positions that differ only in preparations.
"""

import cython

from klondike_engine.solver.kernels.klondike.board import CARD, TO_HOME, Bitboard
from klondike_engine.solver.kernels.klondike.deal import DealMasks
from klondike_engine.solver.kernels.klondike.masks import swap_twins, with_twins
from klondike_engine.solver.kernels.klondike.talon import MOST_TAKES, Talon
from klondike_engine.solver.kernels.machine import Block, Flag, Int, Word, Words, bit, lowest

# A stage is a prepared board, then these words.
PREVIOUS_STAGE = cython.declare(Int, 4)
PREPARATION = cython.declare(Int, 5)
FITTED_EARLIER = cython.declare(Int, 6)
HOMED_EARLIER = cython.declare(Int, 7)
STAGE_WORDS = cython.declare(Int, 8)

FIRST_CAPACITY = cython.declare(Int, 128)
MOST_STAGES = cython.declare(Int, 1 << 15)


@cython.final
@cython.cclass
class Expansion:
    """After `begin`, each call of `advance` puts the next successor in `child`."""

    deal: DealMasks
    talon: Talon
    board: Bitboard  # the current stage
    child: Bitboard
    step: Word  # from `board` to `child`, before `child` was settled
    settled: Flag

    stages: Words
    stage_count: Int
    capacity: Int
    stage: Int
    slots: Words  # a hash table of stages; each entry also holds `round`, so it never needs clearing
    round: Word
    steps: Words
    step_count: Int
    step_memory: Block
    stage_memory: Block

    def __init__(self, deal: DealMasks) -> None:
        self.deal = deal
        self.talon = Talon(deal)
        self.board = Bitboard(deal)
        self.child = Bitboard(deal)
        self.round = self.stage_count = 0
        self.step_memory = Block(2 * (MOST_TAKES if deal.under else 2 * 52))
        self.steps = self.step_memory.words
        self.make_room(FIRST_CAPACITY)

    @cython.cfunc
    def make_room(self, capacity: Int) -> cython.void:
        """Move the stages to a table that holds this many. It overwrites `child`."""
        memory: Block = Block(capacity * (STAGE_WORDS + 2))
        index: Int
        for index in range(self.stage_count * STAGE_WORDS):
            memory.words[index] = self.stages[index]
        self.stage_memory = memory
        self.capacity = capacity
        self.stages = memory.words
        self.slots = memory.words_from(capacity * STAGE_WORDS)
        for index in range(self.stage_count):
            self.child.load(self.stages, index * STAGE_WORDS)
            self.slots[self.slot_of_child()] = self.round << 16 | index

    @cython.cfunc
    def begin(self, board: Bitboard) -> cython.void:
        self.talon.survey(board)
        self.round += 1
        self.stage = -1
        self.stage_count = self.step_count = 0
        self.child.copy(board)
        self.add_stage(0, 0, 0)

    @cython.cfunc
    def advance(self) -> Flag:
        while not self.step_count:
            self.stage += 1
            if self.stage == self.stage_count:
                return False
            self.visit_stage()
        self.step_count -= 1
        self.step = self.steps[self.step_count]
        self.child.copy(self.board)
        self.child.play(self.step)
        # A preparation is here only for want of stages. Settling might undo it.
        self.settled = bit(self.step & CARD) & self.board.unmoved & ~self.deal.reserve != 0
        if self.settled:
            self.child.settle()
        return True

    @cython.cfunc
    def preparations(self) -> list[int]:
        """The steps from the board given to `begin` to the current stage."""
        steps = []
        stage: Int = self.stage
        while stage:
            steps.append(self.stages[stage * STAGE_WORDS + PREPARATION])
            stage = self.stages[stage * STAGE_WORDS + PREVIOUS_STAGE]
        return steps[::-1]

    @cython.cfunc
    def visit_stage(self) -> cython.void:
        at: Int = self.stage * STAGE_WORDS
        self.board.load(self.stages, at)
        fitting: Word = self.board.fitting()
        homing: Word = self.board.homing()
        better_home: Word = self.deal.safe(self.board.home)
        if self.deal.take_back and self.deal.slides:
            better_home = homing
        self.list_progress(
            fitting & ~self.stages[at + FITTED_EARLIER] & ~(homing & better_home),
            homing & ~self.stages[at + HOMED_EARLIER],
        )

        to_tableau: Word = self.wanted_in_tableau(fitting)
        to_home: Word = self.board.placed() | self.wanted_home()
        self.prepare(to_tableau & fitting, 0, fitting, homing)
        self.prepare(to_home & homing, TO_HOME, fitting, homing)

    @cython.cfunc
    def list_progress(self, fitting: Word, homing: Word) -> cython.void:
        self.list_steps(fitting & self.board.anchors, 0)
        self.list_steps(homing & self.board.anchors, TO_HOME)
        if (fitting | homing) & self.talon.reachable:
            index: Int
            for index in range(self.talon.take_count):
                take: Word = self.talon.takes[index]
                self.list_steps(fitting & bit(take & CARD), take)
                self.list_steps(homing & bit(take & CARD), take | TO_HOME)

    @cython.cfunc
    @cython.inline
    def list_steps(self, cards: Word, kind: Word) -> cython.void:
        while cards:
            self.steps[self.step_count] = lowest(cards) | kind
            self.step_count += 1
            cards &= cards - 1

    @cython.cfunc
    def wanted_in_tableau(self, fitting: Word) -> Word:
        """The reserve and foundation cards at hand that would help, directly or through others, a card that waits."""
        deal: DealMasks = self.deal
        board: Bitboard = self.board
        returnable: Word = board.home & ~deal.safe(board.home) if deal.take_back else 0
        # Where runs cannot slide, a parent that comes back early gives its child a choice, so each is worth trying.
        wanted: Word = 0 if deal.slides else returnable & board.foundation_tops()
        supply: Word = returnable | board.unmoved & deal.reserve
        found: Word = deal.parents((board.anchors | self.talon.reachable | wanted) & ~fitting)
        if deal.alternating:
            found |= swap_twins(board.covered() & deal.next_home(board.home))
        while found & supply:
            found &= supply
            wanted |= found
            found = deal.parents(found & ~fitting) | deal.successors(found & board.home) & board.home
        return wanted & ~deal.predecessors(board.home)

    @cython.cfunc
    def wanted_home(self) -> Word:
        """The reserve cards that stand between a foundation and a card that is waiting for it."""
        reserve: Word = self.board.unmoved & self.deal.reserve
        found: Word = self.deal.predecessors(self.board.face_up() | self.talon.reachable) & reserve
        wanted: Word = 0
        while found:
            wanted |= found
            found = self.deal.predecessors(found) & reserve
        return wanted

    @cython.cfunc
    def prepare(self, cards: Word, kind: Word, fitting: Word, homing: Word) -> cython.void:
        """Add a stage for each card. Progress that is possible now need not be tried again there."""
        while cards:
            step: Word = lowest(cards) | kind
            cards &= cards - 1
            if self.stage_count == self.capacity and self.capacity < MOST_STAGES:
                self.make_room(4 * self.capacity)
            if self.stage_count == self.capacity:
                self.list_steps(bit(step & CARD), kind)
                continue
            self.child.copy(self.board)
            self.child.play(step)
            affected: Word = 0
            if not self.deal.slides:
                # Here the order of two steps can decide which twin a card lies on.
                pair: Word = with_twins(bit(step & CARD))
                affected = pair | pair << 4 | pair >> 4
            self.add_stage(step, fitting & ~affected, homing & ~affected)

    @cython.cfunc
    def add_stage(self, preparation: Word, fitted: Word, homed: Word) -> cython.void:
        """Add `child` as a stage, or add to what is known about it."""
        slot: Int = self.slot_of_child()
        at: Int
        if self.slots[slot] >> 16 == self.round:
            stage: Int = self.slots[slot] & 0xFFFF
            if stage > self.stage:
                at = stage * STAGE_WORDS
                self.stages[at + FITTED_EARLIER] |= fitted
                self.stages[at + HOMED_EARLIER] |= homed
            return
        self.slots[slot] = self.round << 16 | self.stage_count
        at = self.stage_count * STAGE_WORDS
        self.stage_count += 1
        self.child.store(self.stages, at)
        self.stages[at + PREVIOUS_STAGE] = max(self.stage, 0)
        self.stages[at + PREPARATION] = preparation
        self.stages[at + FITTED_EARLIER] = fitted
        self.stages[at + HOMED_EARLIER] = homed

    @cython.cfunc
    @cython.inline
    def slot_of_child(self) -> Int:
        """The slot that holds `child`, or else the free one where it belongs."""
        last: Int = 2 * self.capacity - 1
        slot: Int = self.child.digest() & last
        while self.slots[slot] >> 16 == self.round:
            if self.child.has_same_cards(self.stages, (self.slots[slot] & 0xFFFF) * STAGE_WORDS):
                break
            slot = (slot + 1) & last
        return slot
