"""Counting lines of play, as chess programs do, to hold the board and its moves equal to the engine's."""

import cython

from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import Board, board_for
from klondike_engine.solver.kernels.general.steps import StepList
from klondike_engine.solver.kernels.general.tables import tables_for
from klondike_engine.solver.kernels.machine import Int


def count_lines(rules: Rules, position: Position, length: Int) -> int:
    """How many series of so many legal moves there are, undo aside."""
    return lines_from(board_for(tables_for(rules, True), position), length)


@cython.cfunc
@cython.exceptval(check=True)
def lines_from(board: Board, length: Int) -> Int:
    if not length:
        return 1
    steps: StepList = StepList(board.tables)
    steps.fill_with_moves(board)
    child: Board = Board(board.tables)
    lines: Int = 0
    for index in range(steps.size):
        child.copy(board)
        child.play(steps.steps[index])
        lines += lines_from(child, length - 1)
    return lines
