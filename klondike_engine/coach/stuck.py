"""Whether a game is stuck, judged from seen cards only. It is asked for every reply to a move."""

from klondike_engine.rules.game import Game
from klondike_engine.solver.kernels.general import may_progress
from klondike_engine.solver.redraw import without_shuffles

STUCK_SEARCH_BYTES = 32 << 10  # room for about 1,000 positions


def is_stuck(game: Game) -> bool:
    """True if no series of moves, undo aside, shows a new card, frees a covered one, plays one from
    the stock, waste or reserves, or gets more cards home. False also where that is too costly to prove.
    """
    position = game.position
    # The last card of the stock is the last to be seen, so it mostly settles this at once.
    if position.stock and not game.has_seen(position.stock[-1]):
        return False
    if may_progress(without_shuffles(game.rules), position, STUCK_SEARCH_BYTES):
        return False
    return not position.is_won and all(map(game.has_seen, position.stock))
