import numpy as np
from _typeshed import Incomplete
from collections.abc import Mapping, Sequence
from gymnasium.vector import VectorEnv
from klondike_engine.gym.task import MOST_STEPS as MOST_STEPS, Observation as Observation, Task as Task
from klondike_engine.rules.presets import DEFAULT_PRESET as DEFAULT_PRESET
from numpy.typing import NDArray
from typing import Any

_Flags: Incomplete

class KlondikeVectorEnv(VectorEnv[Observation, Any, NDArray[Any]]):
    metadata: Incomplete
    _task: Incomplete
    single_action_space: Incomplete
    single_observation_space: Incomplete
    action_space: Incomplete
    observation_space: Incomplete
    _episodes: Incomplete
    _generators: Incomplete
    _steps: Incomplete
    _ended: Incomplete
    def __init__(self, num_envs: int = 1, rules: str | Mapping[str, object] = ..., max_episode_steps: int = ..., render_mode: None = None) -> None: ...
    def reset(self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]: ...
    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], _Flags, _Flags, dict[str, Any]]: ...
    def _observe(self, won: _Flags) -> tuple[Observation, dict[str, Any]]: ...
