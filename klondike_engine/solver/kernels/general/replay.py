"""Playing a line by the rules, as a second opinion on the Klondike kernel, with which this board shares nothing."""

import cython

from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.general.board import Board, board_for, make_step
from klondike_engine.solver.kernels.general.steps import StepList
from klondike_engine.solver.kernels.general.tables import NO_CARD, RuleTables, tables_for
from klondike_engine.solver.kernels.machine import Int, Word, has


def line_wins(rules: Rules, position: Position, moves: list[Move]) -> bool:
    """Whether every move is legal, and the last one wins."""
    tables: RuleTables = tables_for(rules, True)
    board: Board = board_for(tables, position)
    steps: StepList = StepList(tables)
    for move in moves:
        step: Word = legal_step(board, steps, tables.actions.get(move, -1))
        if not step:
            return False
        board.play(step)
    return board.is_won()


@cython.cfunc
def legal_step(board: Board, steps: StepList, action: Int) -> Word:
    """0 if the move is not legal. Most moves turn the stock or go home, which takes no list of moves to tell."""
    tables: RuleTables = board.tables
    if action < 2:
        turn: Word = make_step(NO_CARD, 0, 0, 1)
        return turn if board.can_turn() and action == steps.action_of(board, turn) else 0
    card: Int = (action - 2) // (tables.width + 1)
    if (action - 2) % (tables.width + 1) == 0 and has(board.ready & board.tops, card):
        return make_step(card, board.pile_topped_by(card), tables.foundation[card], 0)
    steps.fill_with_moves(board)
    return steps.find(board, action)
