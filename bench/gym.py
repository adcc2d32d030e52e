"""Steps a CPU second in the environments, under random legal play: `python -m bench.gym [--rules R ...] [--peer]`.

The peer is OpenSpiel's `solitaire`, which must be importable. Dealing is timed, and choosing the actions is not.
"""

import argparse
import time
from importlib import import_module
from random import Random

import gymnasium
import numpy as np

import klondike_engine.gym  # noqa: F401 - it registers the environment
from klondike_engine.rules.presets import PRESETS

_STEPS = 30_000
_GAMES = 256
_VECTOR_STEPS = 1200


def single(rules: str) -> float:
    env, random, actions = gymnasium.make("Klondike-v0", rules=rules), Random(0), []
    _, info = env.reset(seed=0)
    for _ in range(_STEPS):
        actions.append(random.choice(info["action_mask"].nonzero()[0].tolist()))
        *_, terminated, truncated, info = env.step(actions[-1])
        if terminated or truncated:
            _, info = env.reset()
    started = time.process_time()
    env.reset(seed=0)
    for action in actions:
        *_, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return _STEPS / (time.process_time() - started)


def vector(rules: str) -> float:
    envs, random, actions = gymnasium.make_vec("Klondike-v0", _GAMES, rules=rules), np.random.default_rng(0), []
    _, info = envs.reset(seed=0)
    for _ in range(_VECTOR_STEPS):
        mask = info["action_mask"]
        actions.append((mask * random.integers(1, 1 << 15, mask.shape, np.int16)).argmax(axis=1))
        *_, info = envs.step(actions[-1])
    started = time.process_time()
    envs.reset(seed=0)
    for row in actions:
        envs.step(row)
    return _GAMES * _VECTOR_STEPS / (time.process_time() - started)


def peer() -> float:
    """Each of the player's steps gives a NumPy observation and the legal moves. Chance's are timed, but not counted."""
    game, random = import_module("pyspiel").load_game("solitaire"), Random(0)
    observation = import_module("open_spiel.python.observation").make_observation(game)
    histories, steps = [], 0
    while steps < _STEPS:
        state = game.new_initial_state()
        while not state.is_terminal():
            steps += not state.is_chance_node()
            state.apply_action(random.choice(state.legal_actions()))
        histories.append(state.history())
    started = time.process_time()
    for history in histories:
        state = game.new_initial_state()
        for action in history:
            if not state.is_chance_node():
                observation.set_from(state, 0)
                state.legal_actions()
            state.apply_action(action)
    return steps / (time.process_time() - started)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", nargs="+", default=list(PRESETS), help="by default, every preset")
    parser.add_argument("--peer", action="store_true")
    options = parser.parse_args()
    theirs = peer() if options.peer else None
    if theirs:
        print(f"OpenSpiel: {theirs:,.0f}")
    for rules in options.rules:
        rates = {"single": single(rules), "vector": vector(rules)}
        cells = (f"{name} {rate:,.0f}" + (f" ({rate / theirs:.1f}×)" if theirs else "") for name, rate in rates.items())
        print(f"{rules}: {', '.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
