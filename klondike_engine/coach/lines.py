"""A line of moves as the cards that it plays, which can then be tried from another position.

Positions here are seen ones, and nothing goes on past an unseen card.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from klondike_engine.errors import IllegalMoveError
from klondike_engine.rules import stock
from klondike_engine.rules.cards import UNSEEN, Card
from klondike_engine.rules.moves import apply_move, find_source
from klondike_engine.rules.notation import DRAW, RECYCLE, Move, join_move, split_move
from klondike_engine.rules.position import Position, base_of, wanted_home
from klondike_engine.rules.ruleset import Rules

TURNS = (DRAW, RECYCLE)


class Play(NamedTuple):
    """A card's move, with what it does on its table."""

    move: Move
    card: Card
    area: Literal["tableau", "waste", "reserve", "foundation"]
    """Where it comes from."""
    to: Literal["home", "space", "card"]
    onto: Card | None
    depth: int
    """How many face-down cards it uncovers the first of."""

    def is_like(self, other: "Play") -> bool:
        """Whether they put the same card in the same place, whichever pile that is."""
        return (self.card, self.to, self.onto) == (other.card, other.to, other.onto)


Step = Play | Move
"""A card's move, or a turn of the stock."""


def play_of(position: Position, move: Move) -> Play:
    """For a legal move that is no turn of the stock."""
    card, pile = split_move(move)
    source = find_source(position, card)
    assert source is not None
    depth = depth_under(position, card)
    if pile is None:
        return Play(move, card, source.area, "home", None, depth)
    onto = position.up[pile][-1] if position.up[pile] else None
    return Play(move, card, source.area, "card" if onto else "space", onto, depth)


def step_of(position: Position, move: Move) -> Step:
    return move if move in TURNS else play_of(position, move)


def depth_under(position: Position, card: Card) -> int:
    """How many face-down cards this one lies directly on."""
    piles = (down + up[:1] for down, up in zip(position.down, position.up, strict=True))
    return next((pile.index(card) for pile in piles if card in pile), 0)


def _shows_unseen(position: Position) -> bool:
    return any(UNSEEN in pile for pile in (position.waste, *position.up, *position.reserves))


class Line:
    """Legal moves from a seen position, up to the first that shows an unseen card."""

    def __init__(self, rules: Rules, start: Position, moves: Iterable[Move]) -> None:
        self.moves: tuple[Move, ...] = ()
        self.positions = [start]
        """`positions[n]` is the one before move n, counted from 0."""
        for move in moves:
            self.moves += (move,)
            self.positions.append(apply_move(rules, self.positions[-1], move))
            if _shows_unseen(self.positions[-1]):
                break
        self.steps = tuple(map(step_of, self.positions, self.moves))
        self.plays = {index: step for index, step in enumerate(self.steps) if isinstance(step, Play)}


def coming_up(rules: Rules, position: Position) -> set[Card]:
    """The seen cards that drawing on would bring to the top of the waste, if none were played.

    With a shuffle ahead, it is those that might.
    """
    if rules.layout.draws_to != "waste":
        return set()
    if stock.offers_every_card(rules) or (rules.redeal == "shuffle" and stock.has_pass_left(rules, position)):
        return {*position.waste, *position.stock} - {UNSEEN}
    passes = stock.passes_ahead(rules, position.waste, position.stock, position.pass_number)
    return {one.cards[size - 1] for one in passes for size in one.waste_sizes} - {UNSEEN}


def drawn_to(rules: Rules, position: Position, card: Card) -> Position | None:
    """The position once drawing has brought the card to the top of the waste. None if it never does."""
    if card not in coming_up(rules, position):
        return None
    while position.waste[-1:] != (card,):
        if not (stock.can_draw(rules, position) or stock.can_recycle(rules, position)):
            return None
        position = apply_move(rules, position, stock.next_turn(rules, position))
    return position


def has_place(rules: Rules, position: Position, card: Card) -> bool:
    """Whether a foundation or a tableau pile would take the card."""
    return card in wanted_home(rules, position) or bool(piles_for(rules, position, card))


def needs_place(rules: Rules, position: Position, card: Card) -> bool:
    """Whether a seen card has yet to be played: it is in the stock, the waste or a reserve, or covers a card."""
    if any(card in pile for pile in (position.stock, position.waste, *position.reserves, *position.down)):
        return True
    for down, up in zip(position.down, position.up, strict=True):
        if card in up:
            at = up.index(card)
            return card not in rules.tables.takes.get(up[at - 1], ()) if at else bool(down)
    return False


def replayed(rules: Rules, position: Position, play: Play) -> Position | None:
    """The position after drawing to the card, if need be, and playing it to such a place. None if that cannot be."""
    if play.card in position.stock + position.waste:
        if (drawn := drawn_to(rules, position, play.card)) is None:
            return None
        position = drawn
    source = find_source(position, play.card)
    if source is None or UNSEEN in source.cards or (source.area == "foundation" and play.area != "foundation"):
        return None
    piles = sorted(piles_for(rules, position, play.card), key=lambda pile: position.up[pile][-1:] != (play.onto,))
    for pile in [None] if play.to == "home" else piles:
        try:
            return apply_move(rules, position, join_move(play.card, pile))
        except IllegalMoveError:
            continue
    return None


def piles_for(rules: Rules, position: Position, card: Card) -> list[int]:
    """The tableau piles that would take the card."""
    takes, fills_space = rules.tables.takes, base_of(rules, position).fills_space
    return [index for index, up in enumerate(position.up) if card in (takes.get(up[-1], ()) if up else fills_space)]
