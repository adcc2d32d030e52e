"""Playing a line by the rules, as a second opinion on the Klondike kernel, with which this board shares nothing."""

from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import board_for
from klondike_engine.solver.kernels.general.legal import LegalMoves
from klondike_engine.solver.kernels.general.tables import RuleTables, tables_for
from klondike_engine.solver.kernels.machine import Word


def line_wins(rules: Rules, position: Position, moves: list[Move]) -> bool:
    """Whether every move is legal, and the last one wins."""
    tables: RuleTables = tables_for(rules, True)
    legal: LegalMoves = LegalMoves(board_for(tables, position))
    legal.note_all()
    for move in moves:
        step: Word = legal.step_for(tables.actions.get(move, -1))
        if not step:
            return False
        legal.play(step)
    return legal.board.is_won()
