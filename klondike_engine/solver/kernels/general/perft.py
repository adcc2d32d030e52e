"""Counting lines of play, as chess programs do, to hold the board and its moves equal to the engine's."""

import cython

from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import Board, board_for
from klondike_engine.solver.kernels.general.legal import LegalMoves
from klondike_engine.solver.kernels.general.tables import tables_for
from klondike_engine.solver.kernels.machine import Int, Word


def count_lines(rules: Rules, position: Position, length: Int) -> int:
    """How many series of so many legal moves there are, undo aside."""
    return lines_from(board_for(tables_for(rules, True), position), length)


@cython.cfunc
@cython.exceptval(check=True)
def lines_from(board: Board, length: Int) -> Int:
    if not length:
        return 1
    legal: LegalMoves = LegalMoves(board)
    legal.note_all()
    child: Board = Board(board.tables)
    lines: Int = 0
    action: Int
    for action in range(len(board.tables.actions)):
        step: Word = legal.step_for(action)
        if step:
            child.copy(board)
            child.play(step)
            lines += lines_from(child, length - 1)
    return lines
