"""Turning steps into moves: choosing piles, and adding the draws and the slides between twins."""

import cython

from app.engine.cards import Card
from app.engine.notation import DRAW, RECYCLE, Move
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.core.board import CARD, CURSOR_SHIFT, TO_HOME, Board
from app.solver.core.deal import Deal
from app.solver.core.machine import Flag, Int, Word, bit
from app.solver.core.talon import recycles_of
from app.solver.core.tighten import Tightener, plays_through


@cython.final
@cython.cclass
class LineWriter:
    deal: Deal
    board: Board
    trial: Board
    steps: list[int]  # those still to be written
    moves: list[Move]
    down: list[list[int]]
    up: list[list[int]]
    stock: list[int]
    waste: list[int]
    recycles: Int

    def __init__(self, root: Board, rules: Rules, position: Position) -> None:
        deal: Deal = root.deal
        self.deal = deal
        self.board = Board(deal)
        self.board.copy(root)
        self.trial = Board(deal)
        numbers: dict[Card, int] = deal.numbers
        self.down = [[numbers[name] for name in pile] for pile in position.down]
        self.up = [[numbers[name] for name in pile] for pile in position.up]
        self.stock = [numbers[name] for name in position.stock]
        self.waste = [numbers[name] for name in position.waste]
        self.recycles = 0 if rules.passes is None else rules.passes - position.pass_number
        self.moves = []

    def write(self, steps: list[int]) -> list[Move]:
        self.steps = Tightener(self.board, steps).tightened()
        while self.steps:
            if not self.is_at_hand(self.steps[0]):
                self.turn_stock()
                self.take_in_passing()
                continue
            step: Word = self.steps.pop(0)
            card: Int = step & CARD
            if self.waste and self.waste[-1] == card:
                self.waste.pop()
            if step & TO_HOME:
                self.send_home(card)
            else:
                self.move(card, self.choose_pile(card))
            self.board.play(step)
            self.take_in_passing()
        return self.moves

    @cython.cfunc
    def is_at_hand(self, step: Word) -> Flag:
        if not bit(step & CARD) & self.board.unmoved & ~self.deal.columns:
            return True
        in_its_pass: Flag = self.recycles <= recycles_of(step >> CURSOR_SHIFT)
        return in_its_pass and len(self.waste) > 0 and self.waste[-1] == step & CARD

    @cython.cfunc
    @cython.exceptval(check=True)
    def turn_stock(self) -> cython.void:
        deal: Deal = self.deal
        short: Flag = len(self.stock) < (deal.draw if deal.under else 1)
        if short and self.waste and (self.recycles or not deal.limited):
            self.moves.append(RECYCLE)
            self.stock += self.waste
            self.waste = []
            self.recycles -= deal.limited
        elif self.stock:
            self.moves.append(DRAW)
            self.waste += self.stock[: deal.draw]
            del self.stock[: deal.draw]
        else:
            raise AssertionError("The line needs a card that cannot be drawn.")

    @cython.cfunc
    def take_in_passing(self) -> cython.void:
        """If the top of the waste is a reserve card that is wanted later and can be played now, save a pass."""
        if not self.waste or not self.deal.reserve:
            return
        index: Int
        step: Word
        for index, step in enumerate(self.steps):
            if step & CARD == self.waste[-1]:
                steps = [step, *self.steps[:index], *self.steps[index + 1 :]]
                self.trial.copy(self.board)
                if plays_through(self.trial, steps):
                    self.steps = steps
                return

    @cython.cfunc
    @cython.exceptval(check=True)
    def send_home(self, card: Int) -> cython.void:
        pile: Int = self.pile_of(card)
        if pile >= 0 and self.up[pile][-1] != card:
            self.move(self.up[pile][self.up[pile].index(card) + 1], self.pile_of(card ^ 1))
        self.lift(card)
        self.moves.append(self.deal.names[card] + "-f")

    @cython.cfunc
    @cython.exceptval(check=True)
    def move(self, card: Int, pile: Int) -> cython.void:
        self.up[pile] += self.lift(card)
        self.moves.append(f"{self.deal.names[card]}-t{pile + 1}")

    @cython.cfunc
    def lift(self, card: Int) -> list[int]:
        """The card and any on it, taken out of the tableau if they are in it."""
        pile: Int = self.pile_of(card)
        if pile < 0:
            return [card]
        cards: list[int] = self.up[pile]
        depth: Int = cards.index(card)
        run = cards[depth:]
        del cards[depth:]
        if not cards and self.down[pile]:
            cards.append(self.down[pile].pop())
        return run

    @cython.cfunc
    def pile_of(self, card: Int) -> Int:
        pile: Int
        for pile in range(len(self.up)):
            if card in self.up[pile]:
                return pile
        return -1

    @cython.cfunc
    @cython.exceptval(check=True)
    def choose_pile(self, card: Int) -> Int:
        if card >= 48:
            return self.up.index([])
        parent: Int = card + 4
        twin_is_free: Flag = self.deal.alternating and self.is_top(parent ^ 1)
        if twin_is_free and (not self.is_top(parent) or self.is_in_the_way(card, parent)):
            parent ^= 1
        return self.pile_of(parent)

    @cython.cfunc
    def is_top(self, card: Int) -> Flag:
        pile: Int = self.pile_of(card)
        return pile >= 0 and self.up[pile][-1] == card

    @cython.cfunc
    def is_in_the_way(self, card: Int, parent: Int) -> Flag:
        """Whether putting the card on this parent, and its twin on the other, would cover a card that must leave."""
        lying: Int = 1  # a bit for the card, and a bit for its twin
        step: Word
        for step in self.steps:
            moved: Int = step & CARD
            if moved | 1 == card | 1:
                which: Int = 1 if moved == card else 2
                lying = lying & ~which if step & TO_HOME else lying | which
                if not lying:
                    return False
            elif moved | 1 == parent | 1 and step & TO_HOME:
                return lying == (1 if moved == parent else 2)
        return False
