"""Listing and making moves in a position. Undo needs a history, so it lives in `game`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from klondike_engine.errors import IllegalMoveError
from klondike_engine.rules import refusals, scoring, stock
from klondike_engine.rules.cards import Card, Cards
from klondike_engine.rules.notation import DRAW, RECYCLE, Move, join_move, split_move
from klondike_engine.rules.position import AnyPosition, MutablePosition, Position, base_of
from klondike_engine.rules.ruleset import Layout, Rules


@dataclass(slots=True)
class Source:
    """Where a card is taken from, and the cards that leave: that one and any on it."""

    area: Literal["tableau", "waste", "reserve", "foundation"]
    pile: int
    cards: Cards


@cache
def every_move(layout: Layout) -> tuple[Move, ...]:
    """A move's index here is its *action*: draw, recycle, then each card to its foundation and to each pile."""
    places = None, *range(len(layout.piles))
    return DRAW, RECYCLE, *(join_move(card, place) for card in layout.pack.cards for place in places)


def legal_moves(rules: Rules, position: Position) -> list[Move]:
    """Every legal move but `undo`, in no promised order."""
    tables, base = rules.tables, base_of(rules, position)
    carries, always_runs = tables.carries, rules.layout.piles_are_runs
    # Each card that may be picked up, with the tableau pile that it is on, or -1.
    liftable = {pile[-1]: -1 for pile in (position.waste, *position.reserves) if pile}
    tops = list(liftable)
    for index, pile in enumerate(position.up):
        if not pile:
            continue
        tops.append(pile[-1])
        depth = 0 if always_runs else len(pile) - 1
        while depth and pile[depth] in carries[pile[depth - 1]]:
            depth -= 1
        for card in pile[depth:] if rules.split_runs else () if depth else pile[:1]:
            liftable[card] = index

    moves = [f"{card}-f" for card in tops if card in base.starts]
    for foundation in position.foundations:
        if foundation:
            if (wanted := tables.next_home.get(foundation[-1])) in tops:
                moves.append(f"{wanted}-f")
            if rules.take_back:
                liftable[foundation[-1]] = -1
    for index, pile in enumerate(position.up):
        for card in tables.takes[pile[-1]] if pile else base.fills_space:
            if liftable.get(card, index) != index:
                moves.append(f"{card}-t{index + 1}")

    if stock.can_recycle(rules, position):
        moves.append(RECYCLE)
    elif position.stock:
        moves.append(DRAW)
    return moves


def apply_move(rules: Rules, position: Position, move: Move) -> Position:
    """The position after a canonical move other than `undo`. Raises `IllegalMoveError`."""
    return apply_moves(rules, position, (move,))


def apply_moves(rules: Rules, start: Position, moves: Iterable[Move]) -> Position:
    """As `apply_move` for each move in turn, but quicker."""
    position = MutablePosition(start)
    for move in moves:
        if move == DRAW:
            if not stock.can_draw(rules, position):
                raise IllegalMoveError(refusals.no_draw(rules, position.frozen()))
            stock.draw(rules, position)
        elif move == RECYCLE:
            if not stock.can_recycle(rules, position):
                raise IllegalMoveError(refusals.no_recycle(rules, position.frozen()))
            stock.recycle(rules, position)
        else:
            card, pile = split_move(move)
            source = find_source(position, card)
            if source is None:
                raise IllegalMoveError(refusals.out_of_reach(rules, card))
            if pile is None:
                points = _to_foundation(rules, position, source)
            else:
                points = _to_tableau(rules, position, source, pile)
            position.points = scoring.add_points(position.points, points + _take_off(position, source))
    return position.frozen()


def find_source(position: AnyPosition, card: Card) -> Source | None:
    """None unless the card is face up in the tableau or on top of another pile."""
    if position.waste and position.waste[-1] == card:
        return Source("waste", 0, (card,))
    for index, pile in enumerate(position.up):
        if card in pile:
            return Source("tableau", index, pile[pile.index(card) :])
    for index, pile in enumerate(position.reserves):
        if pile and pile[-1] == card:
            return Source("reserve", index, (card,))
    for index, pile in enumerate(position.foundations):
        if pile and pile[-1] == card:
            return Source("foundation", index, (card,))
    return None


def _to_foundation(rules: Rules, position: MutablePosition, source: Source) -> int:
    """Put the card on its foundation, and return the points for that."""
    card = source.cards[0]
    if source.area == "foundation":
        raise IllegalMoveError(refusals.already_home(rules, card))
    if len(source.cards) > 1:
        raise IllegalMoveError(refusals.covered(rules, card))
    suit = rules.layout.pack.faces[card].suit
    if foundation := position.foundations[suit]:
        if (wanted := rules.tables.next_home[foundation[-1]]) != card:
            raise IllegalMoveError(refusals.not_next(rules, card, wanted))
    elif card not in (starts := base_of(rules, position).starts):
        raise IllegalMoveError(refusals.not_next(rules, card, *starts.intersection(rules.layout.pack.suits[suit])))
    position.foundations[suit] += source.cards
    return scoring.TO_FOUNDATION


def _to_tableau(rules: Rules, position: MutablePosition, source: Source, pile: int) -> int:
    """Put the cards on that pile, and return the points for that."""
    card = source.cards[0]
    if pile >= len(position.up):
        raise IllegalMoveError(refusals.no_such_pile(rules, pile))
    if source.area == "tableau":
        _check_lift(rules, position, source, pile)
    elif source.area == "foundation" and not rules.take_back:
        raise IllegalMoveError(refusals.NO_TAKE_BACK)
    if target := position.up[pile]:
        if card not in rules.tables.takes[target[-1]]:
            raise IllegalMoveError(refusals.does_not_fit(rules, card, target[-1]))
    elif card not in base_of(rules, position).fills_space:
        raise IllegalMoveError(refusals.not_for_a_space(rules, base_of(rules, position)))
    position.up[pile] += source.cards
    return _POINTS_TO_TABLEAU[source.area]


def _check_lift(rules: Rules, position: MutablePosition, source: Source, pile: int) -> None:
    run = source.cards
    if source.pile == pile:
        raise IllegalMoveError(refusals.already_there(rules, run[0], pile))
    if not rules.split_runs and len(run) < len(position.up[source.pile]):
        raise IllegalMoveError(refusals.NO_SPLITTING)
    for depth in range(1, len(run)):
        if run[depth] not in rules.tables.carries[run[depth - 1]]:
            raise IllegalMoveError(refusals.not_a_run(rules))


_POINTS_TO_TABLEAU = {
    "tableau": 0,
    "waste": scoring.WASTE_TO_TABLEAU,
    "reserve": scoring.WASTE_TO_TABLEAU,
    "foundation": scoring.FOUNDATION_TO_TABLEAU,
}


def _take_off(position: MutablePosition, source: Source) -> int:
    """Take the cards that have moved off their old pile, and return the points for a card that this turns up."""
    area, pile = source.area, source.pile
    if area == "tableau":
        position.up[pile] = position.up[pile][: -len(source.cards)]
        if not position.up[pile] and (down := position.down[pile]):
            position.down[pile], position.up[pile] = down[:-1], down[-1:]
            return scoring.CARD_TURNED
    elif area == "waste":
        position.waste = position.waste[:-1]
    else:
        piles = position.reserves if area == "reserve" else position.foundations
        piles[pile] = piles[pile][:-1]
    return 0
