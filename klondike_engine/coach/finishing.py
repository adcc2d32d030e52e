"""Whether a game would finish itself, judged from seen cards only.

It is asked for every reply to a move, so the cheapest answers come first.
"""

from klondike_engine.rules import stock
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import Move
from klondike_engine.solver.kernels.general import play_out


def can_finish(game: Game) -> bool:
    """True if every card is seen, none is face down, and sending cards home and drawing is enough to win."""
    rules, position = game.rules, game.position
    if any(position.down) or game.seen.bit_count() < len(rules.layout.pack.cards) or position.is_won:
        return False
    if rules.layout.base == "lowest" and rules.layout.piles_are_runs:
        # The lowest card left is then never covered, so it is enough that the stock can show it.
        if not (position.stock or position.waste) or stock.offers_every_card(rules):
            return True
    elif rules.layout.base == "chosen" and not any(position.foundations):
        return False
    return play_out(rules, position) is not None


def finishing_moves(game: Game) -> list[Move] | None:
    """The moves that win, if `can_finish`."""
    return play_out(game.rules, game.position) if can_finish(game) else None
