"""The environment of one game."""

from collections.abc import Mapping
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from klondike_engine.gym.task import Observation, Task
from klondike_engine.library import Game
from klondike_engine.rules import game as engine
from klondike_engine.rules.notation import Move
from klondike_engine.rules.presets import DEFAULT_PRESET


class KlondikeEnv(gymnasium.Env[Observation, np.int64]):
    """One deal an episode, played with seen cards only and no undo. docs/library.md gives the spaces."""

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 - Gymnasium declares it so

    def __init__(self, rules: str | Mapping[str, object] = DEFAULT_PRESET, render_mode: str | None = None) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"The render mode is None or 'ansi', not {render_mode!r}.")
        self.render_mode = render_mode
        self._task = Task(rules)
        self.cards = self._task.cards
        """The card of each row of an observation's `cards`."""
        self.moves = self._task.moves
        """The move of each action."""
        self.action_space = spaces.Discrete(len(self.moves))
        self.observation_space: spaces.Space[Any] = self._task.observation_space()
        self._episodes = self._task.episodes(1)
        # The engine is far slower than a step, so it catches up only when `game` is asked for.
        self._game: engine.Game | None = None
        self._unplayed: list[Move] = []

    @property
    def game(self) -> Game:
        """The game as it stands, once the environment has been reset."""
        if self._game is None:
            raise gymnasium.error.ResetNeeded("There is no game before the first reset.")
        self._game, self._unplayed = self._game.play_all(self._unplayed), []
        return Game(self._game)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal as `Game.new` does from that seed. With none, the next deal follows from the last seed given."""
        super().reset(seed=seed)
        self._game, self._unplayed = self._task.deal(self.np_random, seed, options), []
        self._episodes.begin(0, self._game)
        observation, mask = self._task.observe(self._episodes)
        return observation, {"action_mask": mask, "won": self._game.is_won}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """The reward is the share of the pack that the move sends home. An illegal action changes nothing."""
        is_legal, reward, is_over, is_won = self._episodes.step_first(action)
        if is_legal:
            self._unplayed.append(self.moves[action])
        observation, mask = self._task.observe(self._episodes)
        return observation, reward, is_over, False, {"action_mask": mask, "won": is_won}

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. Libraries for masked learning look for a method of this name."""
        return self._task.observe(self._episodes)[1]

    def render(self) -> Any:
        return str(self.game) if self.render_mode else None

    def __getstate__(self) -> dict[str, Any]:
        """A search may copy the environment, but the compiled board has to be set out again."""
        return vars(self) | {"_episodes": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _episodes=state["_task"].episodes(1), _unplayed=[*state["_unplayed"]])
        if self._game:
            self._episodes.begin(0, self._game.play_all(self._unplayed))
