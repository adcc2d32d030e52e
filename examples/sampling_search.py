"""Play by solving guesses at the unseen cards: python -m examples.sampling_search [DEALS]

It is compared with the greedy bot on the same deals.
"""

import sys
from functools import reduce

from examples.daily_bot import choose
from klondike_engine import Game, View, evaluate, solve

GUESSES = 10
SECONDS = 0.001


def count_unseen(game: Game) -> int:
    return str(game).count("??")


def opening(game: Game) -> tuple[str, ...]:
    """A win's moves, up to the first that shows a card. They are legal whatever the unseen cards are."""
    line, unseen = solve(game, SECONDS).moves or (), count_unseen(game)
    for made, move in enumerate(line, 1):
        game = game.play(move)
        if count_unseen(game) < unseen:
            return line[:made]
    return line


def best_opening(view: View) -> tuple[str, ...]:
    """The one after which most guesses can still be won."""
    guesses = [Game.sample(view, seed) for seed in range(GUESSES)]

    def wins(moves: tuple[str, ...]) -> int:
        ends = (reduce(Game.play, moves, game) for game in guesses)
        return sum(solve(end, SECONDS, moves=False).verdict == "winnable" for end in ends)

    return max(sorted(set(map(opening, guesses)) - {()}, key=lambda moves: (len(moves), moves)), key=wins, default=())


def is_won(game: Game) -> bool:
    while moves := best_opening(game.view()):
        game = reduce(Game.play, moves, game)
    return game.is_won


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 50)
    ours, greedy = [is_won(Game.new("draw3", seed=seed)) for seed in seeds], evaluate(choose, "draw3", seeds).wins
    pairs = list(zip(ours, greedy, strict=True))
    print(f"Of {len(seeds)} deals the search won {sum(ours)} and the greedy bot {sum(greedy)}.")
    print(f"The search alone won {pairs.count((True, False))}, and the bot alone {pairs.count((False, True))}.")
