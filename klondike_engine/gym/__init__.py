"""Importing this registers `Klondike-v0` with Gymnasium, which comes with the extra `gym`.

env = gymnasium.make("Klondike-v0", rules="draw1")
observation, info = env.reset(seed=7)
env.step(env.action_space.sample(info["action_mask"]))
"""

import gymnasium

from klondike_engine.gym.single import KlondikeEnv
from klondike_engine.gym.task import MOST_STEPS
from klondike_engine.gym.vector import KlondikeVectorEnv

__all__ = ["KlondikeEnv", "KlondikeVectorEnv"]

gymnasium.register(
    "Klondike-v0",
    entry_point=f"{__name__}:KlondikeEnv",
    vector_entry_point=f"{__name__}:KlondikeVectorEnv",
    max_episode_steps=MOST_STEPS,
)
