"""Carrying out a plan in few moves, under rules where drawing on brings up any card of the stock.

The planner takes those cards in any order, as if the draws were free.
"""

from collections.abc import Callable
from typing import NamedTuple

from klondike_engine.rules.cards import Card
from klondike_engine.rules.moves import apply_move, apply_moves, find_source, legal_moves
from klondike_engine.rules.notation import DRAW, RECYCLE, Move, split_move
from klondike_engine.rules.position import Position
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.stock import next_turn, offers_every_card

_TURNS = frozenset((DRAW, RECYCLE))
_CHANCE_A_STOCK_CARD = 0.0001  # what it is worth not to come round again for a card, for each card to be drawn past

Pile = tuple[str, int]


class _Errand(NamedTuple):
    move: Move
    card: Card
    piles: set[Pile]
    """Those that it changes, but for the waste. Moves that share none can be made in either order."""


def direct_route(
    rules: Rules, position: Position, line: list[Move], chance_at: Callable[[Position], float] | None = None
) -> list[Move]:
    """A line with the same last move, in which cards are played as they come up.

    A move that the last does not need is made only if it comes on the way, since it will still be there afterwards.
    Given the `chance_at` the end of a plan, any other card that comes up is played too, unless that does harm.
    """
    chooses_base = rules.layout.base == "chosen" and not any(position.foundations)
    if not offers_every_card(rules) or chooses_base or _TURNS.isdisjoint(line) or line[-1] in _TURNS:
        return line
    errands, reached = [], position
    for move in line:
        if move not in _TURNS:
            errands.append(_errand(rules, reached, move))
        reached = apply_move(rules, reached, move)
    return _route(rules, position, errands, chance_at)


def _route(
    rules: Rules, position: Position, errands: list[_Errand], chance_at: Callable[[Position], float] | None = None
) -> list[Move]:
    route: list[Move] = []
    left = errands.copy()
    while left and left[-1] is errands[-1]:
        if errand := _first_possible(position, left):
            left.remove(errand)
            route.append(errand.move)
        else:
            route.append((chance_at and _in_passing(rules, position, left, chance_at)) or next_turn(rules, position))
        position = apply_move(rules, position, route[-1])
    return route


def _errand(rules: Rules, position: Position, move: Move) -> _Errand:
    card, pile = split_move(move)
    piles = {("foundation", rules.layout.pack.faces[card].suit) if pile is None else ("tableau", pile)}
    if (source := find_source(position, card)) and source.area != "waste":
        piles.add((source.area, source.pile))
    return _Errand(move, card, piles)


def _first_possible(position: Position, errands: list[_Errand]) -> _Errand | None:
    awaited: set[Pile] = set()
    for errand in errands:
        if awaited.isdisjoint(errand.piles) and find_source(position, errand.card):
            return errand
        awaited |= errand.piles
    return None


def _in_passing(
    rules: Rules, position: Position, errands: list[_Errand], chance_at: Callable[[Position], float]
) -> Move | None:
    """A play of the waste's top card that is in no errand's way, and leaves the chance much as it was."""

    def chance_from(start: Position) -> float:
        return chance_at(apply_moves(rules, start, _route(rules, start, errands)))

    if not position.waste or any(errand.card == position.waste[-1] for errand in errands):
        return None
    worth = _CHANCE_A_STOCK_CARD * len(position.stock + position.waste)
    for move in sorted(move for move in legal_moves(rules, position) if move.startswith(f"{position.waste[-1]}-")):
        piles = _errand(rules, position, move).piles
        is_clear = all(piles.isdisjoint(errand.piles) for errand in errands)
        if is_clear and chance_from(apply_move(rules, position, move)) + worth > chance_from(position):
            return move
    return None
