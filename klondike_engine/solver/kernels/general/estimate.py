"""How many moves a position is from a win: a bound that is never too high, and a guess to steer by.

The bound counts a move home for each card, the turns that the stock still needs, and *detours*: a card that lies
above a lower one of its suit must go to the tableau before it can go home.
"""

import cython

from klondike_engine.solver.kernels.general.board import Board
from klondike_engine.solver.kernels.general.costs import Costs
from klondike_engine.solver.kernels.general.deadlocks import PileDeadlocks, TalonDeadlocks
from klondike_engine.solver.kernels.general.memo import Memo
from klondike_engine.solver.kernels.general.tables import (
    FACE_DOWN,
    FLOOR,
    MOST_CARDS,
    MOST_PILES,
    NO_CARD,
    PLACES,
    RuleTables,
)
from klondike_engine.solver.kernels.machine import (
    Arrays,
    Block,
    Bytes,
    CardSet,
    Flag,
    Int,
    Word,
    Words,
    has,
    hash_of,
    only,
    size_of,
)


@cython.final
@cython.cclass
class Estimate:
    """A part's *score* is its guess times 256, plus its bound, so that the two add up in one sum.

    A pile's *record* is its score times 256, plus the highest of its cards to be searched for deadlocks.
    """

    tables: RuleTables
    bound: Int
    guess: Int
    parent: Board
    pile_records: Words  # the parent's
    talon_score: Int
    column: Bytes
    piles: Memo
    talons: Memo
    pile_deadlocks: PileDeadlocks
    talon_deadlocks: TalonDeadlocks

    card: Int
    cover: Int
    depth: Int
    over_lower: Int
    detour: Int
    deadlock: Int
    occupied: Int
    talon_card: Int
    draw: Int
    talon_detour: Int
    waste_card: Int
    spent_card: Int
    spent_pass: Int
    arrays: Arrays
    memory: Block

    def __init__(self, tables: RuleTables, costs: Costs, most_bytes: Int, deadlock_work: Int) -> None:
        self.tables = tables
        self.card, self.cover, self.depth, self.over_lower, self.detour, self.deadlock, self.occupied = costs[:7]
        self.talon_card, self.draw, self.talon_detour, self.waste_card, self.spent_card, self.spent_pass = costs[7:]
        self.piles = Memo(min(most_bytes // 8, 1 << 17))
        self.talons = Memo(min(most_bytes // 8, 1 << 19))
        self.pile_deadlocks = PileDeadlocks(tables, most_bytes // 16, deadlock_work)
        self.talon_deadlocks = TalonDeadlocks(tables, most_bytes // 2, deadlock_work)
        self.memory = Block(MOST_PILES)
        self.pile_records = self.memory.words
        self.arrays = Arrays()
        self.column = self.arrays.of_bytes(MOST_CARDS)

    @cython.cfunc
    def set_parent(self, board: Board) -> cython.void:
        self.parent = board
        self.talon_score = self.score_talon(board)
        pile: Int
        for pile in range(self.tables.first_foundation):
            self.pile_records[pile] = self.pile_record(board, pile)

    @cython.cfunc
    def weigh(self, board: Board) -> cython.void:
        """Set `bound` and `guess` for the parent, or a board one step on, whose changed piles have other tops."""
        parent: Board = self.parent
        same_talon: Flag = board.talon == parent.talon and board.pass_number == parent.pass_number
        same_base: Flag = board.base == parent.base
        score: Int = self.talon_score if same_talon and same_base else self.score_talon(board)
        pile: Int
        for pile in range(self.tables.first_foundation):
            record: Int = self.pile_records[pile]
            if board.top[pile] != parent.top[pile] or not same_base:
                record = self.pile_record(board, pile)
            score += record >> 8
            self.pile_deadlocks.tops[pile] = record & 255
        score += (self.deadlock << 8 | 1) * self.pile_deadlocks.count(board)
        cards: Int = size_of(self.tables.pack & ~board.home)
        self.bound = cards + (score & 255)
        self.guess = self.card * cards + (score >> 8)

    @cython.cfunc
    @cython.inline
    def pile_record(self, board: Board, pile: Int) -> Int:
        # A card that lies on a face-down one has never moved, and so stands for all beneath it.
        key: Word = board.base
        place: Int = board.top[pile]
        while place < FLOOR:
            key ^= self.tables.keys[place * PLACES + min(board.under[place], NO_CARD)]
            place = board.under[place]
        record: Int = self.piles.get(key)
        return record if record >= 0 else self.piles.put(key, self.work_out_pile(board, pile))

    @cython.cfunc
    def work_out_pile(self, board: Board, pile: Int) -> Int:
        tables: RuleTables = self.tables
        size: Int = 0
        card: Int = board.top[pile]
        while card < FLOOR:
            self.column[size] = card
            size += 1
            card = board.under[card] & ~FACE_DOWN
        if not size:
            return FLOOR
        at: Int = board.base * MOST_CARDS
        is_reserve: Flag = pile >= tables.width
        card = self.column[size - 1]
        fillers: CardSet = tables.fills_space[board.base]
        stays: Flag = has(fillers, card) and fillers != tables.pack
        beneath: CardSet = only(card)
        least_height: Int = tables.heights[at + card]
        covers: Int = is_reserve
        over_lower: Int = 0
        detours: Int = 0
        run_has_detour: Flag = False  # a run's cards can all make their detours in one move
        unmoved_top: Int = FLOOR
        detours_face_down: Int = 0
        index: Int
        for index in range(size - 2, -1, -1):
            card = self.column[index]
            place: Int = board.under[card]
            if is_reserve or not has(tables.carries[place], card):
                run_has_detour = False
                if place >= FACE_DOWN:
                    unmoved_top = card
                    detours_face_down = detours
                if is_reserve or place >= FACE_DOWN or not has(tables.takes[place], card):
                    covers += 1
                    over_lower += tables.heights[at + card] > least_height
            if tables.lower[at + card] & beneath and not run_has_detour:
                run_has_detour = True
                detours += 1
            beneath |= only(card)
            least_height = min(least_height, tables.heights[at + card])
        guess: Int = (self.cover + self.depth * covers) * covers + self.over_lower * over_lower + self.detour * detours
        if not (stays or is_reserve):
            guess += self.occupied
        if unmoved_top < FLOOR and detours > detours_face_down:  # its move may be counted already
            unmoved_top = board.under[unmoved_top] & ~FACE_DOWN
        return guess << 16 | detours << 8 | unmoved_top

    @cython.cfunc
    def score_talon(self, board: Board) -> Int:
        tables: RuleTables = self.tables
        size: Int = size_of(board.talon)
        guess: Int = self.talon_card * size
        if tables.any_time or not size:
            return guess << 8
        if not tables.has_waste:
            each_deal: Int = tables.width if tables.deals_to_tableau else tables.first_foundation - tables.width
            deals: Int = (size + each_deal - 1) // each_deal
            return guess + (self.cover + self.over_lower) * size + self.draw * deals << 8 | deals
        guess += self.waste_card * board.drawn
        if tables.passes:
            guess += self.spent_pass * board.pass_number
            guess += 0 if board.has_pass_left() else self.spent_card * board.drawn
        if not tables.keeps_order:
            return (guess << 8) + self.work_out_pass(board)
        key: Word = hash_of(board.talon, board.base << 9 | board.drawn << 1 | board.has_pass_left())
        score: Int = self.talons.get(key)
        return (guess << 8) + (score if score >= 0 else self.talons.put(key, self.work_out_pass(board)))

    @cython.cfunc
    def work_out_pass(self, board: Board) -> Int:
        """The score of the draws to the end of the stock, and of the detours or the next pass that spares some.

        The waste, and each draw's cards, can be taken only from the top. So a pass leaves some of the lowest
        cards of each for the next, and the others may need detours.
        """
        tables: RuleTables = self.tables
        at: Int = board.base * MOST_CARDS
        draw: Int = tables.draw
        detours: Int = 0
        with_recycle: Int = 0  # in cards drawn, of which a move is worth `draw`
        draws: Int = 0
        start: Int = 0
        end: Int = board.drawn
        while True:
            beneath: CardSet = 0
            least: Int = 0
            index: Int
            for index in range(start, end):
                card: Int = board.row[index]
                if tables.lower[at + card] & beneath:
                    detours += 1
                    least = min(least + draw, index - start + 1)
                beneath |= only(card)
            with_recycle += least
            if end == board.row_size:
                break
            start = end
            end = min(end + draw, board.row_size)
            draws += 1
        detours = max(detours, self.talon_deadlocks.count(board))
        moves: Int = detours
        if board.has_pass_left():
            # Going under, the last draw of this pass brings cards of the next with it.
            more_draws: Int = 0 if tables.recycles_below > 1 else (max(with_recycle, detours) + draw - 1) // draw
            moves = min(detours, 1 + more_draws)
        return self.draw * draws + self.talon_detour * detours << 8 | draws + moves
