"""A house player's game: played blind, and timed as a person might play it."""

import random

from klondike_engine.blind.player import STRONGEST, play_blind
from klondike_engine.coach.finishing import can_finish
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import DRAW, RECYCLE, Move
from klondike_engine.rules.ruleset import Rules

_CARD_MOVE_MS = {1: 3200, 2: 2300, 3: 1500}
_TURN_SHARE = 0.4  # turning the stock needs less thought than moving a card
_FINISHING_MS = 150
_FIRST_LOOK_MS = 2500


def plan_game(rules: Rules, deck: Cards, level: int) -> list[tuple[Move, int]]:
    """Each move, with the milliseconds from the deal at which it is made."""
    chance = random.Random()
    game = play_blind(rules, deck, strength=level, seed=chance.randrange(1, 1 << 30))
    return list(zip(game.log(), _times(game, level, chance), strict=True))


def usual_game(rules: Rules, deck: Cards, line: list[Move] | None) -> tuple[Game, list[int]]:
    """The strongest player's game and the times of its moves, the same at each asking. `line` is it, if it is known."""
    game = play_blind(rules, deck) if line is None else Game.start(rules, deck).play_all(line)
    return game, _times(game, STRONGEST, random.Random(" ".join(deck)))


def _times(game: Game, level: int, chance: random.Random) -> list[int]:
    elapsed_ms, times = _FIRST_LOOK_MS, []
    for version, move in enumerate(game.log()):
        usual_ms = _CARD_MOVE_MS[level] * (_TURN_SHARE if move in (DRAW, RECYCLE) else 1)
        plays_itself = can_finish(game.at_version(version))
        elapsed_ms += _FINISHING_MS if plays_itself else round(usual_ms * chance.lognormvariate(-0.1, 0.45))
        times.append(elapsed_ms)
    return times
