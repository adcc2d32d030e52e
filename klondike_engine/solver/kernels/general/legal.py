"""Every legal move of a board, with no pruning, kept up to date a pile at a time. For *actions*, see `every_move`."""

import cython

from klondike_engine.solver.kernels.general.board import TALON, Board, card_of, make_step, source_of, target_of
from klondike_engine.solver.kernels.general.tables import FACE_DOWN, FLOOR, MOST_CARDS, MOST_PILES, NO_CARD, RuleTables
from klondike_engine.solver.kernels.machine import Arrays, Bytes, CardSet, CardSets, Int, Word, first, has, only


@cython.final
@cython.cclass
class LegalMoves:
    """The board's tables must count moves. After any change to it but by `play`, call `note_all`."""

    board: Board
    liftable: CardSets  # by pile, or at TALON: the cards that may go from there to the tableau
    movers: CardSet  # all of those
    covering: CardSet  # among the movers and the tops, just those that lie on a face-down card
    sources: Bytes  # by card, for the movers and the tops
    going: CardSets  # as of the last `survey`: the cards that can go home, then those that can go to each pile
    playable: CardSet  # all of those
    arrays: Arrays

    def __init__(self, board: Board) -> None:
        self.board = board
        self.arrays = Arrays()
        self.liftable = self.arrays.of_sets(TALON + 1)
        self.going = self.arrays.of_sets(MOST_PILES)
        self.sources = self.arrays.of_bytes(MOST_CARDS)

    @cython.cfunc
    def note_all(self) -> cython.void:
        self.covering = 0
        pile: Int
        for pile in range(self.board.tables.pile_count):
            self.note_pile(pile)
        self.note_waste()

    @cython.cfunc
    def note_pile(self, pile: Int) -> cython.void:
        tables: RuleTables = self.board.tables
        under: Bytes = self.board.under
        card: Int = self.board.top[pile]
        cards: CardSet = 0
        if card < FLOOR and (pile < tables.first_foundation or tables.take_back):
            cards = only(card)
            self.sources[card] = pile
        if cards and pile < tables.width:
            while has(tables.carries[under[card]], card):
                card = under[card]
                cards |= only(card)
                self.sources[card] = pile
            if not tables.split_runs:
                cards = only(card) if under[card] >= FLOOR else 0
            if under[card] >= FACE_DOWN:
                self.covering |= only(card)
        self.movers ^= self.liftable[pile] ^ cards
        self.liftable[pile] = cards

    @cython.cfunc
    @cython.inline
    def note_waste(self) -> cython.void:
        board: Board = self.board
        cards: CardSet = 0
        if board.drawn and board.tables.has_waste:
            cards = only(board.row[board.drawn - 1])
            self.sources[board.row[board.drawn - 1]] = TALON
        self.movers ^= self.liftable[TALON] ^ cards
        self.liftable[TALON] = cards

    @cython.cfunc
    @cython.inline
    def homing(self) -> CardSet:
        return self.board.ready & (self.board.tops | self.liftable[TALON])

    @cython.cfunc
    @cython.inline
    def fitting(self, pile: Int) -> CardSet:
        return self.board.taken_by(pile) & self.movers & ~self.liftable[pile]

    @cython.cfunc
    def step_for(self, action: Int) -> Word:
        """0 if it is not legal."""
        board: Board = self.board
        if action < 2:
            return make_step(NO_CARD, 0, 0, 1) if board.can_turn() and action == board.recycles_at(board.drawn) else 0
        card: Int = (action - 2) // (board.tables.width + 1)
        pile: Int = (action - 2) % (board.tables.width + 1) - 1
        if board.is_won() or not has(self.homing() if pile < 0 else self.fitting(pile), card):
            return 0
        return make_step(card, self.sources[card], board.tables.foundation[card] if pile < 0 else pile, 0)

    @cython.cfunc
    def survey(self) -> cython.void:
        playable: CardSet = self.homing()
        self.going[0] = playable
        pile: Int
        for pile in range(self.board.tables.width):
            self.going[pile + 1] = self.fitting(pile)
            playable |= self.going[pile + 1]
        self.playable = 0 if self.board.is_won() else playable

    @cython.cfunc
    def mark(self, mask: Bytes) -> cython.void:
        """Write 1 at each legal action, once they have been surveyed."""
        mask[self.board.recycles_at(self.board.drawn)] = self.board.can_turn()
        places: Int = self.board.tables.width + 1
        going: CardSets = self.going
        cards: CardSet = self.playable
        while cards:
            card: Int = first(cards)
            cards &= cards - 1
            place: Int
            for place in range(places):
                mask[2 + card * places + place] = has(going[place], card)

    @cython.cfunc
    @cython.exceptval(check=True)
    def play(self, step: Word) -> cython.void:
        """One from `step_for`."""
        self.board.play(step)
        if card_of(step) != NO_CARD:
            self.covering &= ~only(card_of(step))
            self.note_pile(target_of(step))
            if source_of(step) != TALON:
                self.note_pile(source_of(step))
        elif not self.board.tables.has_waste:
            self.note_all()
        self.note_waste()
