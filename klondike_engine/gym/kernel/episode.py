"""One game under way: its board, its legal moves, and whether it is over."""

import cython

from klondike_engine.gym.kernel.observation import Observation
from klondike_engine.rules.game import Game
from klondike_engine.rules.position import Position
from klondike_engine.solver.kernels.general.board import TALON, Board, card_of, shown_by, source_of, target_of
from klondike_engine.solver.kernels.general.progress import ProgressSearch
from klondike_engine.solver.kernels.general.steps import StepList
from klondike_engine.solver.kernels.general.tables import FACE_DOWN, NO_CARD, RuleTables
from klondike_engine.solver.kernels.machine import Bytes, CardSet, Flag, Int, Word, only


@cython.final
@cython.cclass
class Episode:
    board: Board
    moves: StepList
    progress: ProgressSearch
    observation: Observation
    is_over: Flag  # won, stuck or out of moves

    def __init__(self, tables: RuleTables, progress: ProgressSearch) -> None:
        self.board = Board(tables)
        self.moves = StepList(tables)
        self.progress = progress
        self.observation = Observation(self.board)

    @cython.cfunc
    @cython.exceptval(check=True)
    def begin(self, game: Game) -> cython.void:
        self.board.lay_out(game.position)
        self.start(self.board.tables.set_of_bits(~game.seen))

    @cython.cfunc
    @cython.exceptval(check=True)
    def deal(self, bare: Position, deck: list[int]) -> cython.void:
        """As `begin` with a new game, but far quicker. The cards go onto the `bare` table as the engine deals them."""
        board: Board = self.board
        tables: RuleTables = board.tables
        layout = tables.rules.layout
        board.lay_out(bare)
        for card in deck:
            board.row[board.row_size] = card
            board.row_size += 1
        board.talon = tables.pack
        sizes: tuple[int, ...] = layout.piles
        hides: Flag = not layout.all_face_up
        row: Int
        pile: Int
        for row in range(max(sizes)):
            for pile in range(tables.width):
                if row < sizes[pile]:
                    board.top[pile] += FACE_DOWN if hides and row else 0
                    board.put(self.next_card(), pile)
        if layout.base == "dealt":
            board.drawn = 1
            board.send_home(board.row[0], TALON)
        for pile in range(tables.width, tables.first_foundation):
            board.reserved |= only(board.row[0])
            board.put(self.next_card(), pile)
        face_down: CardSet = tables.pack & ~board.tops if hides else board.talon
        self.start(0 if tables.rules.thoughtful else face_down)

    @cython.cfunc
    def next_card(self) -> Int:
        card: Int = self.board.row[0]
        self.board.drawn = 1
        self.board.take(card)
        return card

    @cython.cfunc
    @cython.exceptval(check=True)
    def start(self, unseen: CardSet) -> cython.void:
        self.observation.unseen = unseen
        self.observation.note_all()
        self.survey()

    @cython.cfunc
    @cython.exceptval(check=True)
    def play(self, action: Int) -> Flag:
        """Whether it was legal, and so played."""
        step: Word = self.moves.find(self.board, action)
        if not step:
            return False
        self.board.play(step)
        seen: Observation = self.observation
        seen.unseen &= ~(shown_by(self.board) if card_of(step) == NO_CARD else self.board.tops)
        if card_of(step) != NO_CARD:
            seen.note_pile(target_of(step))
            if source_of(step) == TALON:
                seen.note_talon()
            else:
                seen.note_pile(source_of(step))
        elif self.board.tables.has_waste:
            seen.note_talon()
        else:
            seen.note_all()
        self.survey()
        return True

    @cython.cfunc
    @cython.exceptval(check=True)
    def survey(self) -> cython.void:
        board: Board = self.board
        self.moves.fill_with_moves(board)
        can_go_on: Flag = self.observation.unseen & board.talon != 0 or self.turns_up_a_card()
        self.is_over = not self.moves.size or not (can_go_on or self.progress.is_possible(board))

    @cython.cfunc
    @cython.inline
    def turns_up_a_card(self) -> Flag:
        """Whether some legal move does."""
        index: Int
        for index in range(self.moves.size):
            step: Word = self.moves.steps[index]
            if card_of(step) != NO_CARD and source_of(step) != TALON and self.board.under[card_of(step)] >= FACE_DOWN:
                return True
        return False

    @cython.cfunc
    @cython.inline
    def write_mask(self, mask: Bytes) -> cython.void:
        index: Int
        for index in range(self.moves.size):
            mask[self.moves.action_of(self.board, self.moves.steps[index])] = 1
