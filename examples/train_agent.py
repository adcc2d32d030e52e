"""Train an agent in the vector environment, by the cross-entropy method: python -m examples.train_agent [ROUNDS]

The agent has a weight for each kind of move. With every weight at zero it plays at random.
"""

import sys

import gymnasium
import numpy as np
from numpy.typing import NDArray

import klondike_engine.gym  # noqa: F401 - it registers the environment

GAMES, STEPS, KINDS = 256, 200, 10
PILES, WASTE = 7, 18  # the places are 7 face-down parts, 7 face-up parts, 4 foundations, the waste and the stock

envs = gymnasium.make_vec("Klondike-v0", num_envs=GAMES, rules="draw1")
random = np.random.default_rng(0)


def kinds(
    observation: dict[str, NDArray[np.int8]], games: NDArray[np.intp], actions: NDArray[np.intp]
) -> NDArray[np.intp]:
    """Draw, recycle, then for each of four sources: to a pile, or home."""
    card, target = np.divmod(actions - 2, PILES + 1)
    place, index = observation["cards"][games, card].T
    turns_up = (index == 0) & (observation["sizes"][games, place - PILES] > 0)
    source = np.select([place == WASTE, place >= 2 * PILES, turns_up], [0, 1, 2], 3)
    return np.where(actions < 2, actions, 2 + 2 * source + (target == 0))


def cards_home(weights: NDArray[np.float64], seed: int) -> NDArray[np.float64]:
    """How each row of weights does in one game."""
    observation, info = envs.reset(seed=seed)
    totals, playing = np.zeros(GAMES), np.ones(GAMES, bool)
    for _ in range(STEPS):
        games, actions = info["action_mask"].nonzero()
        scores = np.full(info["action_mask"].shape, -np.inf)
        scores[games, actions] = weights[games, kinds(observation, games, actions)] + random.gumbel(size=len(games))
        observation, rewards, terminated, _, info = envs.step(scores.argmax(axis=1))
        totals += 52 * rewards * playing
        playing &= ~terminated
    return totals


if __name__ == "__main__":
    mean = np.zeros(KINDS)
    for number in range(1, 1 + (int(sys.argv[1]) if sys.argv[1:] else 30)):
        tried = random.normal(mean, 2, (GAMES, KINDS))
        mean = tried[cards_home(tried, seed=number * GAMES).argsort()[-GAMES // 8 :]].mean(axis=0)
    for name, weights in ("Random play", np.zeros(KINDS)), ("The agent", mean):
        print(f"{name}: {cards_home(np.tile(weights, (GAMES, 1)), seed=0).mean():.1f} cards home")
