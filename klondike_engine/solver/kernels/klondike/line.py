"""Turning steps into moves: choosing piles, and adding the draws and the slides between twins."""

import cython

from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.solver.kernels.klondike.board import CARD, CURSOR_SHIFT, TO_HOME, Bitboard
from klondike_engine.solver.kernels.klondike.deal import DealMasks
from klondike_engine.solver.kernels.klondike.detours import Steps, cut_detours
from klondike_engine.solver.kernels.klondike.masks import ALL, KINGS
from klondike_engine.solver.kernels.klondike.table import NO_PILE, Table
from klondike_engine.solver.kernels.klondike.talon import recycles_of
from klondike_engine.solver.kernels.machine import Flag, Int, Word, bit, highest, lowest


@cython.final
@cython.cclass
class LineWriter:
    deal: DealMasks
    board: Bitboard
    trial: Bitboard
    table: Table
    steps: Steps
    done: Int  # how many of them have been written

    def __init__(self, root: Bitboard, rules: Rules, position: Position) -> None:
        self.deal = root.deal
        self.board = Bitboard(root.deal)
        self.board.copy(root)
        self.trial = Bitboard(root.deal)
        self.table = Table(root.deal, rules, position)

    def write(self, steps: list[int]) -> list[Move]:
        """The steps lead to a board that `is_won`. From there the lowest card goes home each time."""
        self.trial.copy(self.board)
        for step in steps:
            self.trial.play(step)
        left: Word = ALL & ~self.trial.home
        while left:
            steps.append(lowest(left) | TO_HOME)
            left &= left - 1
        self.steps = Steps(steps)
        cut_detours(self.board, self.steps)
        while self.done < self.steps.size:
            if self.is_at_hand(self.steps.at[self.done]):
                self.write_step()
            elif not self.table.turn_stock():
                raise AssertionError("The line needs a card that cannot be drawn.")
            # Playing a reserve card as it goes by saves a pass.
            if self.deal.reserve and self.table.drawn:
                self.bring_forward(self.table.top_of_waste())
        return self.table.moves

    @cython.cfunc
    def is_at_hand(self, step: Word) -> Flag:
        card: Int = step & CARD
        if not bit(card) & self.board.unmoved & ~self.deal.columns:
            return True
        return self.table.top_of_waste() == card and self.table.recycles <= recycles_of(step >> CURSOR_SHIFT)

    @cython.cfunc
    def write_step(self) -> cython.void:
        step: Word = self.steps.at[self.done]
        card: Int = step & CARD
        run: Word = self.table.cards_on(card) if step & TO_HOME else 0
        if run:
            if self.bring_forward(lowest(run)):
                return
            self.table.move(highest(run), self.table.pile_of(card ^ 1))
        self.done += 1
        self.table.move(card, NO_PILE if step & TO_HOME else self.choose_pile(card))
        self.board.play(step)

    @cython.cfunc
    def bring_forward(self, card: Word) -> Flag:
        """Make the card's next step the very next, if the line still works that way."""
        index: Int = self.steps.next_of(card, self.done)
        self.trial.copy(self.board)
        if index < 0 or not (self.trial.tries(self.steps.at[index]) and self.steps.plays(self.trial, self.done, index)):
            return False
        self.steps.move_earlier(index, self.done)
        return True

    @cython.cfunc
    def choose_pile(self, card: Int) -> Int:
        if bit(card) & KINGS:
            return self.table.empty_pile()
        parent: Int = card + 4
        twin_is_free: Flag = self.deal.alternating and self.table.is_top(parent ^ 1)
        if twin_is_free and (not self.table.is_top(parent) or self.is_in_the_way(card, parent)):
            parent ^= 1
        return self.table.pile_of(parent)

    @cython.cfunc
    def is_in_the_way(self, card: Int, parent: Int) -> Flag:
        """Whether putting the card on this parent, and its twin on the other, would cover a card that must leave."""
        lying: Int = 1  # a bit for the card, and a bit for its twin
        index: Int
        for index in range(self.done, self.steps.size):
            step: Word = self.steps.at[index]
            moved: Int = step & CARD
            if moved | 1 == card | 1:
                which: Int = 1 if moved == card else 2
                lying = lying & ~which if step & TO_HOME else lying | which
                if not lying:
                    return False
            elif moved | 1 == parent | 1 and step & TO_HOME:
                return lying == (1 if moved == parent else 2)
        return False
