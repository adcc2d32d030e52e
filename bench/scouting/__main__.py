"""How many cheats and honest players the scouting check flags: `python -m bench.scouting [--deals N]`.

Each fresh winnable deal is a small daily. The honest players go first, in a random order, and every game is checked
against all the games before it.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from app.moderation.scouting import SOLVER_SECONDS
from bench.scouting.players import HONEST, repeat, solvers_line, with_slips
from klondike_engine.blind.deals import find_winnable_seed
from klondike_engine.odds import wilson_interval
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import PRESETS
from klondike_engine.scouting import Choices, choices_in, find_scouting
from klondike_engine.solver.budget import Budget

_GAMES_OF_A_STYLE = 3
_NEVER_VARIES = "house level 3"  # so it plays each deal once
_SHORTENING_SECONDS = (0.1, 0.3, 1, 3)


def games_on(start: Game, random: Random) -> Iterator[tuple[str, str, Game]]:
    """Each game, after whether it is honest and how it was played."""
    styles = [name for name in HONEST for _ in range(1 if name == _NEVER_VARIES else _GAMES_OF_A_STYLE)]
    random.shuffle(styles)
    honest = [(name, HONEST[name](start, random)) for name in styles]
    yield from (("honest", name, game) for name, game in honest)
    cheats = {
        "follows the solver's first line": solvers_line(start, 10, shortest=False),
        "follows a shortest line": solvers_line(start, random.choice(_SHORTENING_SECONDS), shortest=True),
    }
    for name, used_undo in (("repeats a scout who used undo", True), ("repeats a scout who did not", False)):
        if scouts := [game for _, game in honest if game.is_won and bool(game.undos) == used_undo]:
            cheats[name] = repeat(random.choice(scouts))
    yield from (("cheat", name, with_slips(start, game.log(), random)) for name, game in cheats.items())


def report(name: str, flags: list[bool]) -> None:
    low, high = wilson_interval(sum(flags), len(flags))
    print(f"{name:42} {sum(flags):4} of {len(flags):5}  {sum(flags) / len(flags):6.1%}  ({low:.1%} to {high:.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=120, help="half at draw 1 and half at draw 3")
    random, deals, checking_seconds = Random(), parser.parse_args().deals, 0.0
    flags: defaultdict[tuple[str, str], list[bool]] = defaultdict(list)
    for number in range(deals):
        rules = PRESETS["draw1" if number % 2 else "draw3"].rules
        start = Game.from_seed(rules, find_winnable_seed(rules, Budget(60)) or "")
        earlier: list[tuple[str, Choices]] = []
        for side, name, game in games_on(start, random):
            began, finding = time.process_time(), None
            if own := choices_in(game):
                if game.is_won:
                    finding = find_scouting(game, own, earlier, Budget(SOLVER_SECONDS))
                earlier.append((name, own))
            checking_seconds += time.process_time() - began
            groups = [name, "~all", f"~all at {rules.preset}"]
            if side == "honest":
                groups += ["~all with undo" if game.undos else "~all without undo"] + ["~all wins"] * game.is_won
            for group in groups:
                flags[side, group].append(finding is not None)
    for (side, name), each in sorted(flags.items()):
        report(f"{side}: {name.lstrip('~')}", each)
    print(f"The intervals are Wilson's, at 95%. Checking took {checking_seconds / deals:.2f} CPU seconds a deal.")


if __name__ == "__main__":
    main()
