"""Playing a line by the rules, as a second opinion on the Klondike kernel, with which this board shares nothing."""

from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import Board, board_for
from klondike_engine.solver.kernels.general.steps import StepList
from klondike_engine.solver.kernels.general.tables import RuleTables, tables_for
from klondike_engine.solver.kernels.machine import Word


def line_wins(rules: Rules, position: Position, moves: list[Move]) -> bool:
    """Whether every move is legal, and the last one wins."""
    tables: RuleTables = tables_for(rules, True)
    board: Board = board_for(tables, position)
    steps: StepList = StepList(tables)
    for move in moves:
        step: Word = steps.step_for(board, tables.actions[move]) if move in tables.actions else 0
        if not step:
            return False
        board.play(step)
    return board.is_won()
