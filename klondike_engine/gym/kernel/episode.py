"""One game under way: its board, its legal moves, and whether it is over."""

import cython

from klondike_engine.gym.kernel.observation import Observation
from klondike_engine.rules.game import Game
from klondike_engine.solver.kernels.general.board import TALON, Board, card_of, shown_by, source_of, target_of
from klondike_engine.solver.kernels.general.legal import LegalMoves
from klondike_engine.solver.kernels.general.progress import NO_PROGRESS, ProgressSearch
from klondike_engine.solver.kernels.general.tables import FACE_DOWN, NO_CARD, RuleTables
from klondike_engine.solver.kernels.machine import CardSet, Flag, Int, Word, has, only

UNSURE = cython.declare(Int, -1)


@cython.final
@cython.cclass
class Episode:
    board: Board
    moves: LegalMoves
    progress: ProgressSearch
    observation: Observation
    is_over: Flag  # won, stuck or out of moves
    spare_turns: Int  # unless negative, progress is known to be possible now and after so many turns of the stock

    def __init__(self, tables: RuleTables, progress: ProgressSearch) -> None:
        self.board = Board(tables)
        self.moves = LegalMoves(self.board)
        self.progress = progress
        self.observation = Observation(self.board)

    @cython.cfunc
    @cython.exceptval(check=True)
    def begin(self, game: Game) -> cython.void:
        self.board.lay_out(game.position)
        self.start(self.board.tables.set_of_bits(~game.seen))

    @cython.cfunc
    @cython.exceptval(check=True)
    def deal(self, bare: Board, deck: list[int]) -> cython.void:
        """As `begin` with a new game, but far quicker. The cards go onto the `bare` table as the engine deals them."""
        board: Board = self.board
        tables: RuleTables = board.tables
        layout = tables.rules.layout
        board.copy(bare)
        sizes: tuple[int, ...] = layout.piles
        hides: Flag = not layout.all_face_up
        dealt: Int = 0
        row: Int
        pile: Int
        for row in range(max(sizes)):
            for pile in range(tables.width):
                size: Int = sizes[pile]
                if row < size:
                    board.top[pile] += FACE_DOWN if hides and row else 0
                    board.put(deck[dealt], pile)
                    dealt += 1
        card: Int
        for card in deck[dealt:]:
            board.row[board.row_size] = card
            board.row_size += 1
            board.talon |= only(card)
        if layout.base == "dealt":
            board.drawn = 1
            board.send_home(board.row[0], TALON)
        for pile in range(tables.width, tables.first_foundation):
            board.drawn = 1
            board.reserved |= only(board.row[0])
            board.move(board.row[0], TALON, pile)
        face_down: CardSet = tables.pack & ~board.tops if hides else board.talon
        self.start(0 if tables.rules.thoughtful else face_down)

    @cython.cfunc
    @cython.exceptval(check=True)
    def start(self, unseen: CardSet) -> cython.void:
        self.observation.unseen = unseen
        self.observation.note_all()
        self.moves.note_all()
        self.spare_turns = UNSURE
        self.survey()

    @cython.cfunc
    @cython.exceptval(check=True)
    def play(self, action: Int) -> Flag:
        """Whether it was legal, and so played."""
        step: Word = self.moves.step_for(action)
        if not step:
            return False
        if card_of(step) == NO_CARD:
            self.turn(step)
        else:
            self.move(step)
        self.survey()
        return True

    @cython.cfunc
    @cython.exceptval(check=True)
    def turn(self, step: Word) -> cython.void:
        talon: CardSet = self.board.talon
        self.moves.play(step)
        self.spare_turns -= 1
        if self.observation.unseen & talon:
            self.observation.unseen &= ~shown_by(self.board)
        self.observation.note_talon()
        if talon != self.board.talon:
            self.observation.note_deal(talon & ~self.board.talon)

    @cython.cfunc
    @cython.exceptval(check=True)
    def move(self, step: Word) -> cython.void:
        card: Int = card_of(step)
        source: Int = source_of(step)
        width: Int = self.board.tables.width
        is_slide: Flag = source < width and target_of(step) < width and not has(self.moves.covering, card)
        self.moves.play(step)
        self.observation.unseen &= ~self.board.tops
        self.observation.note_move(card, source, target_of(step))
        # A run that can slide back has spoilt nothing.
        if not (is_slide and has(self.moves.fitting(source), card)):
            self.spare_turns = UNSURE

    @cython.cfunc
    @cython.exceptval(check=True)
    def survey(self) -> cython.void:
        board: Board = self.board
        self.moves.survey()
        self.is_over = not (self.moves.playable or board.can_turn())
        shows_a_card: Flag = self.observation.unseen & board.talon | self.moves.playable & self.moves.covering != 0
        if not (self.is_over or shows_a_card) and self.spare_turns < 0:
            self.spare_turns = self.progress.turns_to_spare(board)
            self.is_over = self.spare_turns == NO_PROGRESS
