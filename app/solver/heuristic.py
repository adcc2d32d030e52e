"""A player for any rule set that uses only the cards it has seen.

Asked again after each move, it never goes round in circles: an option's price is a value that
depends only on where it ends, plus the moves to get there, so each move makes the best price fall.
"""

from collections.abc import Iterator
from contextlib import suppress
from heapq import heappop, heappush

from app.engine import stock
from app.engine.cards import UNSEEN, Card
from app.engine.moves import apply_move
from app.engine.notation import Move
from app.engine.position import Position
from app.engine.rules import Rules
from app.solver.anyrules.board import Board, State, Step, spell_out
from app.solver.anyrules.parts import first_offers
from app.solver.anyrules.progress import TooManyStatesError, Way, ways_forward

_STATE_LIMIT = 3000
H = dict(LOOK=12, STEP=4, TURN=1, AHEAD=4, EAGER=0)
_USUAL_DEPTH = 2


def suggest_line(rules: Rules, seen_position: Position) -> list[Move] | None:
    """The moves up to the next newly seen card or lasting progress; None if no move leads to either."""
    board = Board(rules)
    start = board.state(seen_position)
    ways = list(_options(board, start))
    if UNSEEN in seen_position.stock:
        # A deal of unknown cards cannot be weighed, so it waits until nothing else is worth doing.
        ways = [way for way in ways if way[0][-1][1] is not None]
    if not ways:
        return _draw_to_unseen(rules, seen_position)
    turns_to = _turns_to(rules, seen_position)

    def price(way: Way) -> int:
        steps, end = way
        turns = sum(turns_to[card] if turns is None and card else turns or 0 for turns, card, _ in steps)
        return H["AHEAD"] * _best_ahead(board, end) + end.cost + H["STEP"] * len(steps) + H["TURN"] * turns

    steps, _ = min(ways, key=price)
    return spell_out(rules, seen_position, steps)


def _options(board: Board, start: State) -> Iterator[Way]:
    """The shortest ways to play each card: all that are near, or else the nearest."""
    found: set[tuple[Card | None, bool]] = set()
    with suppress(TooManyStatesError):
        for depth, ways in enumerate(ways_forward(board, start, _STATE_LIMIT), 1):
            yield from (way for way in ways if _aim(way[0][-1]) not in found)
            found.update(_aim(steps[-1]) for steps, _ in ways)
            if found and depth >= _USUAL_DEPTH:
                return


def _aim(step: Step) -> tuple[Card | None, bool]:
    _, card, pile = step
    return card, pile is None


def _best_ahead(board: Board, start: State) -> int:
    """The lowest cost that a short search of the known cards reaches."""
    best, met, queue = start.cost, {board.key(start)}, [(start.cost, 0, start)]
    for _ in range(H["LOOK"]):
        if not queue:
            break
        state = heappop(queue)[2]
        for (_, card, _), child in board.steps(state):
            if (card is not None or UNSEEN not in state.talon.stock) and (key := board.key(child)) not in met:
                met.add(key)
                best = min(best, child.cost)
                heappush(queue, (child.cost, len(met), child))
    return best


def _turns_to(rules: Rules, position: Position) -> dict[Card, int]:
    if not stock.offers_every_card(rules):
        return {}
    offers = first_offers(rules, position.waste, position.stock, position.pass_number)
    return {card: offer.turns or 0 for card, offer in offers.items()}


def _draw_to_unseen(rules: Rules, position: Position) -> list[Move] | None:
    moves = []
    unseen = position.stock.count(UNSEEN)
    while unseen and position.stock.count(UNSEEN) == unseen:
        moves.append(stock.next_turn(rules, position))
        position = apply_move(rules, position, moves[-1])
    return moves or None
