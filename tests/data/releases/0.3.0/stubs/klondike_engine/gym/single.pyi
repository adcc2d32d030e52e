import gymnasium
import numpy as np
from _typeshed import Incomplete
from collections.abc import Mapping
from gymnasium import spaces
from klondike_engine.gym.task import Observation as Observation, Task as Task
from klondike_engine.library import Game as Game
from klondike_engine.rules import game as engine
from klondike_engine.rules.notation import Move as Move
from klondike_engine.rules.presets import DEFAULT_PRESET as DEFAULT_PRESET
from numpy.typing import NDArray as NDArray
from typing import Any

class KlondikeEnv(gymnasium.Env[Observation, np.int64]):
    metadata: Incomplete
    render_mode: Incomplete
    _task: Incomplete
    cards: Incomplete
    moves: Incomplete
    action_space: Incomplete
    observation_space: spaces.Space[Any]
    _episodes: Incomplete
    _game: engine.Game | None
    _unplayed: list[Move]
    def __init__(self, rules: str | Mapping[str, object] = ..., render_mode: str | None = None) -> None: ...
    @property
    def game(self) -> Game: ...
    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]: ...
    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]: ...
    def action_masks(self) -> NDArray[np.int8]: ...
    def render(self) -> Any: ...
    def __getstate__(self) -> dict[str, Any]: ...
    def __setstate__(self, state: dict[str, Any]) -> None: ...
