"""The environment of many games, which are stepped together in compiled code."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from klondike_engine.gym.task import MOST_STEPS, Observation, Task
from klondike_engine.rules.presets import DEFAULT_PRESET

_Flags = NDArray[np.bool_]


class KlondikeVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    """It behaves as Gymnasium's `SyncVectorEnv` of `KlondikeEnv`s: the step after an episode's last deals the next."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012 - Gymnasium declares it so

    def __init__(
        self,
        num_envs: int = 1,
        rules: str | Mapping[str, object] = DEFAULT_PRESET,
        max_episode_steps: int = MOST_STEPS,
        render_mode: None = None,
    ) -> None:
        if num_envs < 1 or max_episode_steps < 1:
            raise ValueError("There must be at least one environment and one step.")
        if render_mode is not None:
            raise ValueError('To render, ask for vectorization_mode="sync".')
        self.num_envs, self.max_episode_steps = num_envs, max_episode_steps
        self._task = Task(rules)
        self.cards, self.moves = self._task.cards, self._task.moves
        self.single_action_space = spaces.Discrete(len(self.moves))
        self.single_observation_space = self._task.observation_space()
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._episodes = self._task.episodes(num_envs)
        self._generators = [seeding.np_random()[0] for _ in range(num_envs)]
        self._steps = np.zeros(num_envs, np.int64)
        self._ended = np.zeros(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Environment i has the deal of `seed + i`, or of `seed[i]`."""
        if seed is None or isinstance(seed, int):
            super().reset(seed=seed)
            seed = [None] * self.num_envs if seed is None else range(seed, seed + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(f"There are {self.num_envs} environments, but {len(seed)} seeds.")
        won = np.zeros(self.num_envs, np.bool_)
        for index, one in enumerate(seed):
            if one is not None:
                self._generators[index] = seeding.np_random(one)[0]
            game = self._task.deal(self._generators[index], one, options)
            self._episodes.begin(index, game)
            won[index] = game.is_won
        self._steps[:], self._ended[:] = 0, False
        return self._observe(won)

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], _Flags, _Flags, dict[str, Any]]:
        chosen = np.asarray(actions).astype(np.int64, casting="same_kind")
        if chosen.shape != (self.num_envs,):
            raise ValueError(f"There are {self.num_envs} environments, but the actions have the shape {chosen.shape}.")
        gains = np.zeros(self.num_envs, np.int8)
        is_over, won = np.zeros((2, self.num_envs), np.bool_)
        self._episodes.step_all(chosen, self._ended, gains, is_over, won)
        self._steps += 1
        self._steps[self._ended] = 0
        for index in self._ended.nonzero()[0].tolist():
            self._episodes.deal(index, self._task.next_deck(self._generators[index]))
        is_truncated = self._steps >= self.max_episode_steps
        self._ended = is_over | is_truncated
        observation, info = self._observe(won)
        return observation, gains / len(self.cards), is_over, is_truncated, info

    def _observe(self, won: _Flags) -> tuple[Observation, dict[str, Any]]:
        observation, mask = self._task.observe(self._episodes, self.num_envs)
        # Gymnasium's wrappers ask which environments have each entry.
        every = np.ones(self.num_envs, np.bool_)
        return observation, {"action_mask": mask, "_action_mask": every, "won": won, "_won": every}
