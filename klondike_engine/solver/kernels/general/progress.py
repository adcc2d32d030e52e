"""Two questions that the coach asks at every move. Neither answer depends on a face-down card."""

import cython

from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import TALON, Board, board_for, card_of, turns_of
from klondike_engine.solver.kernels.general.steps import StepList
from klondike_engine.solver.kernels.general.tables import FACE_DOWN, FLOOR, NO_CARD, RuleTables, tables_for
from klondike_engine.solver.kernels.general.tree import Tree
from klondike_engine.solver.kernels.machine import CardSet, Flag, Int, Word, first, has, size_of

NO_PROGRESS = cython.declare(Int, -1)
TOO_MANY = cython.declare(Int, -2)


def may_progress(rules: Rules, position: Position, most_bytes: Int) -> bool:
    """False if no series of moves frees a covered card, plays one from the talon or a reserve, or gets more home.

    True if one does, or if there are too many positions to tell.
    """
    search: ProgressSearch = ProgressSearch(rules, most_bytes)
    search.start.lay_out(position)
    return search.run() != NO_PROGRESS


def line_to_progress(rules: Rules, position: Position, most_bytes: Int) -> list[Move]:
    """The nearest such series, and the safe moves after it. It is empty if none is found."""
    search: ProgressSearch = ProgressSearch(rules, most_bytes)
    search.start.lay_out(position)
    node: Int = search.run()
    return search.tree.line(search.tree.parent(node), search.tree.step(node)) if node > 0 else []


@cython.final
@cython.cclass
class ProgressSearch:
    start: Board
    child: Board
    steps: StepList
    tree: Tree

    def __init__(self, rules: Rules, most_bytes: Int) -> None:
        tables: RuleTables = tables_for(rules, True)
        self.start = Board(tables)
        self.child = Board(tables)
        self.steps = StepList(tables)
        self.tree = Tree(self.start, most_bytes)

    @cython.cfunc
    @cython.exceptval(check=True)
    def turns_to_spare(self, board: Board) -> Int:
        """How often the stock can be turned, at least, with progress still possible; or `NO_PROGRESS` or `TOO_MANY`.

        Mostly a card at hand can be played, and then nothing is searched.
        """
        start: Board = self.start
        if board.tops & board.ready:
            return 0
        start.copy(board)
        wanted: CardSet = start.ready
        pile: Int
        for pile in range(start.tables.width):
            wanted |= start.taken_by(pile)
        if wanted & start.tops & start.reserved:
            return 0
        self.steps.size = 0
        self.steps.survey_talon(start)
        if wanted & self.steps.drawable:
            return self.steps.turns[first(wanted & self.steps.drawable)]
        node: Int = self.run()
        if node < 0:
            return node
        turns: Int = 0
        while node and start.tables.has_waste:
            step: Word = self.tree.step(node)
            turns = turns_of(step) + (turns if card_of(step) == NO_CARD else 0)
            node = self.tree.parent(node)
        return turns

    @cython.cfunc
    @cython.exceptval(check=True)
    def run(self) -> Int:
        """Search breadth first from `start`, and return the first node that has made progress."""
        tree: Tree = self.tree
        start: Board = self.start
        child: Board = self.child
        steps: StepList = self.steps
        tree.clear()
        unplayed: Int = count_unplayed(start)
        node: Int = 0
        while node <= tree.size:
            board: Board = tree.board(node)
            steps.fill(board)
            if not tree.make_room(node, steps.size):
                return TOO_MANY
            index: Int
            for index in range(steps.size):
                child.copy(board)
                child.play(steps.steps[index])
                digest: Word = child.digest()
                is_new: Flag = not tree.find(digest)
                gains: Flag = child.talon != start.talon or size_of(child.home) > size_of(start.home)
                if gains or count_unplayed(child) < unplayed:
                    return tree.add(digest, node, steps.steps[index])
                if is_new:
                    tree.add(digest, node, steps.steps[index])
            node += 1
        return NO_PROGRESS


@cython.cfunc
def count_unplayed(board: Board) -> Int:
    """The cards in the reserves, and those in the tableau that lie on a card without being built on it."""
    cards: Int = size_of(board.reserved)
    pile: Int
    for pile in range(board.tables.width):
        card: Int = board.top[pile]
        while card < FLOOR:
            place: Int = board.under[card]
            cards += place >= FACE_DOWN or (place < FLOOR and not has(board.tables.takes[place], card))
            card = place & ~FACE_DOWN
    return cards


def play_out(rules: Rules, position: Position) -> list[Move] | None:
    """Send home whatever can go, and turn the stock only when nothing can. None if that does not win."""
    tables: RuleTables = tables_for(rules, True)
    board: Board = board_for(tables, position)
    moves: list[Move] = []
    board.log = moves
    idle_passes: Int = 0
    while not board.is_won():
        if send_one_home(board):
            idle_passes = 0
            continue
        recycles: Flag = board.recycles_at(board.drawn)
        if not board.can_turn() or (tables.has_waste and not board.talon & board.ready):
            return None
        idle_passes += recycles
        # Unless it is shuffled, the row comes round to an order that it has had, in a pass for each card at most.
        if not (tables.shuffles or tables.passes) and idle_passes > (1 if tables.keeps_order else board.row_size):
            return None
        board.turn()
    return moves


@cython.cfunc
def send_one_home(board: Board) -> Flag:
    pile: Int
    for pile in range(board.tables.first_foundation):
        if has(board.ready, board.top[pile]):
            board.send_home(board.top[pile], pile)
            return True
    if board.tables.has_waste and board.drawn and has(board.ready, board.row[board.drawn - 1]):
        board.send_home(board.row[board.drawn - 1], TALON)
        return True
    return False
