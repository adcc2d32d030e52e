"""A greedy bot that plays today's daily: python examples/daily_bot.py URL NAME PASSWORD"""

import sys

from klondike_client import Client, Game, KlondikeError


def choose(game: Game) -> str | None:
    """A move that cannot lead in a circle: a card home, a card turned up, or a card off the waste."""
    covering = [pile["up"][0] for pile in game["tableau"] if pile["down"]]
    home = [move for move in game["legal_moves"] if move.endswith("-f")]
    building = [move for card in covering + game["waste"][-1:] for move in game["legal_moves"] if move[:2] == card]
    return next(iter(home + building), None)


def play(klondike: Client, game: Game) -> Game:
    idle_recycles = 0
    while game["status"] == "playing":
        move = choose(game) or next((move for move in ("draw", "recycle") if move in game["legal_moves"]), None)
        if move is None or idle_recycles == 2:
            return klondike.resign(game)
        idle_recycles = {"draw": idle_recycles, "recycle": idle_recycles + 1}.get(move, 0)
        game = klondike.finish(game) if game["can_finish"] else klondike.move(game, move)
    return game


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    url, name, password = sys.argv[1:]
    with Client(url) as klondike:
        try:
            klondike.sign_in(name, password)
        except KlondikeError:
            klondike.create_player()
            klondike.register(name, password)
        klondike.declare_bot()
        game = play(klondike, klondike.begin_daily("draw1"))
    print(f"{game['status']}: {sum(map(len, game['foundations']))} cards home, {game['score']} points")
