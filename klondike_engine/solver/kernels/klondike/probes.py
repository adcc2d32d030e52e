"""What the tests hold equal to the engine's: the counts of a board's steps, and its safe cards."""

import cython

from klondike_engine.rules.cards import Card, Cards
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.klondike.board import TO_HOME, Bitboard
from klondike_engine.solver.kernels.klondike.deal import DealMasks
from klondike_engine.solver.kernels.klondike.talon import Talon, bitboard_for
from klondike_engine.solver.kernels.machine import Int, Word, bit


def count_step_lines(rules: Rules, position: Position, length: Int) -> int:
    """How many series of so many steps there are, with no pruning."""
    return step_lines_from(bitboard_for(DealMasks(rules, position), rules, position), length)


@cython.cfunc
def step_lines_from(board: Bitboard, length: Int) -> Int:
    if not length:
        return 1
    talon: Talon = Talon(board.deal)
    talon.survey(board)
    child: Bitboard = Bitboard(board.deal)
    takes = [talon.takes[index] for index in range(talon.take_count)]
    lines: Int = 0
    for card in [*range(52), *takes]:
        for step in (card, card | TO_HOME):
            if board.allows(step):
                child.copy(board)
                child.play(step)
                lines += step_lines_from(child, length - 1)
    return lines


def safe_cards(rules: Rules, position: Position, home: Cards) -> set[Card]:
    """Of the cards that follow these on the foundations."""
    deal: DealMasks = DealMasks(rules, position)
    cards: Word = deal.safe(deal.mask_of(home)) & deal.next_home(deal.mask_of(home))
    return {name for name, card in deal.numbers.items() if cards & bit(card)}
