"""Short searches of one position under many guesses at its unseen cards, for the blind player."""

import cython

from klondike_engine.rules.cards import Cards
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.klondike.board import Bitboard
from klondike_engine.solver.kernels.klondike.deal import DealMasks
from klondike_engine.solver.kernels.klondike.search import LOST, KlondikeSearch
from klondike_engine.solver.kernels.klondike.talon import first_cursor
from klondike_engine.solver.kernels.machine import Int, scramble

TRIAL_BYTES = cython.declare(Int, 1 << 18)


def work_to_win(rules: Rules, position: Position, unseen: Cards, guesses: range, most_work: Int) -> list[int | None]:
    """For each guess, the work that a win took to find, or about `most_work`. None if the guess is lost.

    A guess's number says how the `unseen` cards change places, so that positions can be compared on the same ones.
    """
    deal: DealMasks = DealMasks(rules, position)
    search: KlondikeSearch = KlondikeSearch(deal, TRIAL_BYTES)
    board: Bitboard = Bitboard(deal)
    numbers = [deal.numbers[name] for name in unseen]
    deal.numbers = dict(deal.numbers)
    found: list[int | None] = []
    for guess in guesses:
        # The search knows cards by number alone, so a guess only has to give the unseen names other numbers.
        deal.numbers.update(zip(unseen, jumbled(numbers, guess), strict=True))
        deal.lay_out(position)
        board.set_up(position, first_cursor(deal, rules, position))
        search.begin(board)
        found.append(None if search.run(most_work) == LOST else search.work)
    return found


@cython.cfunc
def jumbled(numbers: list[int], seed: Int) -> list[int]:
    result = numbers.copy()
    index: Int
    for index in range(1, len(result)):
        other: Int = (scramble(scramble(scramble(seed + 1) ^ index)) >> 16) % (index + 1)
        result[index], result[other] = result[other], result[index]
    return result
