"""A bot that plays today's daily: python examples/daily_bot.py URL NAME PASSWORD [--blind]

It is greedy or, with --blind, the library's blind player. A policy sees only a view, so the same one runs with no
server: `klondike_engine.evaluate(choose, "draw1")`.
"""

import sys
from collections.abc import Callable, Mapping
from typing import Any

from klondike_client import Client, Game, KlondikeError
from klondike_engine import BlindPlayer

MOST_PASSES = 10


def choose(view: Mapping[str, Any]) -> str | None:
    """A card home, a card turned up or a card off the waste, none of which leads in a circle; or else the stock."""
    legal: list[str] = view["legal_moves"]
    covering = [pile["up"][0] for pile in view["tableau"] if pile["down"]]
    home = [move for move in legal if move.endswith("-f")]
    building = [move for card in covering + view["waste"][-1:] for move in legal if move.startswith(f"{card}-")]
    gives_up = view["stuck"] or (view["pass"] > MOST_PASSES and not view["can_finish"])
    turning = [move for move in legal if move in ("draw", "recycle") and not gives_up]
    return next(iter(home + building + turning), None)


def play(klondike: Client, game: Game, policy: Callable[[Game], str | None] = choose) -> Game:
    while game["status"] == "playing":
        move = policy(game)
        game = klondike.resign(game) if move is None else klondike.move(game, move)
    return game


if __name__ == "__main__":
    if len(sys.argv) < 4 or sys.argv[4:] not in ([], ["--blind"]):
        sys.exit(__doc__)
    url, name, password = sys.argv[1:4]
    with Client(url) as klondike:
        try:
            klondike.sign_in(name, password)
        except KlondikeError:
            klondike.create_player()
            klondike.register(name, password)
        klondike.declare_bot()
        game = play(klondike, klondike.begin_daily("draw1"), BlindPlayer() if sys.argv[4:] else choose)
    print(f"{game['status']}: {sum(map(len, game['foundations']))} cards home, {game['score']} points")
