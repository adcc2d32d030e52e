"""Whether the coach's chances, accuracies and mistakes are honest, on fresh deals: `python -m bench.calibration`.

`chances` compares the chances in the strongest blind player's games with their results. `accuracy` reviews the games of
each house level and of careless play. `mistakes` has the strongest player play on from both the mistake and the better
move, on the same layouts of the unseen cards.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from math import exp, log
from statistics import fmean, stdev

from klondike_engine.blind.chances import Forecast
from klondike_engine.blind.player import STRENGTHS, play_blind, suggest_line
from klondike_engine.coach.assessment import assess
from klondike_engine.coach.lines import play_of
from klondike_engine.coach.review import REVIEW_SECONDS, begin_review, finish_review
from klondike_engine.odds import wilson_interval
from klondike_engine.puzzles.natural import play_on, tempting_moves, turn_of_stock
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import Move
from klondike_engine.rules.position import Position
from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.ruleset import Rules
from klondike_engine.rules.seeds import random_seed
from klondike_engine.solver.budget import Budget

_MOVES_APART = 40
_LAYOUTS = 20

Forecasts = list[tuple[int, float, bool]]
"""Each has the number of moves made, the chance then, and whether the game was won."""


def _fresh(rules: Rules) -> Game:
    return Game.from_seed(rules, random_seed())


def _careless_move(rules: Rules, position: Position) -> Move | None:
    """Any card that can come into play, go home or turn another up is played at once. Otherwise it draws."""
    plays = {move: play_of(position, move) for move in tempting_moves(rules, position)}
    gains = [move for move, play in plays.items() if play.area == "waste" or play.to == "home" or play.depth]
    return random.choice(gains) if gains else turn_of_stock(rules, position)


def careless_game(game: Game) -> Game:
    return game.play_all(move for move, _ in play_on(game.rules, game.position, _careless_move))


def mean_of(values: Sequence[float], places: int) -> str:
    """With the half-width of its 95% interval."""
    return f"{fmean(values):.{places}f} ± {1.96 * stdev(values) / len(values) ** 0.5:.{places}f}"


def check_chances(rules: Rules, deals: int) -> None:
    report_chances(forecasts_of(rules, deals))


def forecasts_of(rules: Rules, deals: int) -> Forecasts:
    forecasts: Forecasts = []
    for _ in range(deals):
        game, forecast = play_blind(rules, _fresh(rules).deck), Forecast(rules)
        # A game that is over by move 40 still counts there, with its last chance.
        for version in range(0, max(game.version, _MOVES_APART) + 1, _MOVES_APART):
            forecasts.append((version, forecast.chance(game.at_version(version).seen_position()), game.is_won))
    return forecasts


def report_chances(forecasts: Forecasts) -> None:
    results = [won for version, _, won in forecasts if version == 0]
    print(f"Won {sum(results)} of {len(results)}")
    for fifth in range(5):
        if group := [(chance, won) for _, chance, won in forecasts if min(int(chance * 5), 4) == fifth]:
            said, happened = map(fmean, zip(*group, strict=True))
            low, high = wilson_interval(sum(won for _, won in group), len(group))
            print(
                f"From {fifth / 5:.0%}: {len(group)} chances of {said:.1%}, won {happened:.1%} ({low:.1%}-{high:.1%})"
            )
    errors = [(chance - won) ** 2 for version, chance, won in forecasts if version == _MOVES_APART]
    print(f"Brier score {_MOVES_APART} moves in: {mean_of(errors, 3)}")
    shift, slope = fit_correction(forecasts)
    print(f"A further correction of the log-odds would shift them by {shift:.2f}, with a slope of {slope:.2f}")


def fit_correction(forecasts: Forecasts) -> tuple[float, float]:
    """Logistic regression of the results on the log-odds, by gradient descent."""
    cases = [(log(chance / (1 - chance)), won) for _, chance, won in forecasts if 0.01 < chance < 0.99]
    shift, slope = 0.0, 1.0
    for _ in range(100):
        misses = [(odds, won - 1 / (1 + exp(-shift - slope * odds))) for odds, won in cases]
        shift += 2 * fmean(miss for _, miss in misses)
        slope += 2 * fmean(miss * odds for odds, miss in misses)
    return shift, slope


def check_accuracy(rules: Rules, deals: int) -> None:
    players: dict[str, Callable[[Game], Game]] = {
        f"level {level}": lambda game, level=level: play_blind(  # type: ignore[misc]
            rules, game.deck, strength=level, seed=random.getrandbits(30)
        )
        for level in reversed(STRENGTHS)
    }
    for name, play in (players | {"careless": careless_game}).items():
        games = [play(_fresh(rules)) for _ in range(deals)]
        found = [assess(game, gave_up=True) for game in games]
        print(
            f"{name}: won {sum(game.is_won for game in games)} of {deals},",
            f"accuracy {mean_of([one.accuracy for one in found], 1)},",
            f"mistakes {mean_of([len(one.mistakes) for one in found], 2)},",
            f"luck {mean_of([one.luck for one in found], 2)}",
            flush=True,
        )


def check_mistakes(rules: Rules, deals: int) -> None:
    said, gaps, themes = [], [], Counter[str]()
    for _ in range(deals):
        game = careless_game(_fresh(rules))
        for mistake in assess(game, gave_up=True).mistakes:
            twins = [_twin(game.at_version(mistake.number - 1)) for _ in range(_LAYOUTS)]
            gaps.append(fmean(_wins(twin, mistake.better) - _wins(twin, [mistake.move]) for twin in twins))
            said.append(mistake.loss)
            themes[mistake.theme] += 1
    print(f"{len(gaps)} mistakes, said to lose {fmean(said):.2f}; played out, they lose {mean_of(gaps, 2)}")
    print(f"On its {_LAYOUTS} layouts the mistake won more in {sum(gap < 0 for gap in gaps)}. Themes: {dict(themes)}")


def _twin(game: Game) -> Game:
    """The same moves on a deck that differs in the unseen cards."""
    unseen = [card for card in game.deck if not game.has_seen(card)]
    swaps = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
    return Game.start(game.rules, tuple(swaps.get(card, card) for card in game.deck)).play_all(game.log())


def _wins(game: Game, line: list[Move] | None) -> bool:
    while line:
        game = game.play_all(line)
        line = suggest_line(game.rules, game.seen_position())
    return game.is_won


def check_cost(rules: Rules, deals: int) -> None:
    seconds = []
    for number in range(deals):
        game = careless_game(_fresh(rules)) if number % 2 else play_blind(rules, _fresh(rules).deck)
        started = time.process_time()
        finish_review(game, begin_review(game, gave_up=True), Budget(REVIEW_SECONDS))
        seconds.append(time.process_time() - started)
    print(f"CPU seconds a review, of best and careless games by turns: {mean_of(seconds, 2)}, most {max(seconds):.2f}")


def main() -> None:
    checks = {"chances": check_chances, "accuracy": check_accuracy, "mistakes": check_mistakes, "cost": check_cost}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("--rules", default="draw3")
    parser.add_argument("--deals", type=int, default=200)
    options = parser.parse_args()
    checks[options.check](parse_rules(options.rules), options.deals)


if __name__ == "__main__":
    main()
