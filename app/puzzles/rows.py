"""Puzzles and tries as the database holds them."""

from typing import Literal, NamedTuple

from app.boards.ratings import Skill
from klondike_engine.coach.themes import Theme
from klondike_engine.puzzles.puzzle import Puzzle

Ending = Literal["solved", "lost", "undo", "hint", "resigned"]
Result = Literal["playing", "solved", "failed"]
Level = Literal["easy", "medium", "hard"]

LEVELS: dict[Level, tuple[int, int]] = {"easy": (-9999, 1250), "medium": (1250, 1550), "hard": (1550, 9999)}
"""The ratings from which, and below which, each runs."""


class Choice(NamedTuple):
    """The kind of puzzle that a player asks for."""

    level: Level | None = None
    theme: Theme | None = None

    @property
    def rated(self) -> bool:
        """A theme gives half of the answer away, and a level lets a player pick what they know they can solve."""
        return self.level is None and self.theme is None


class StoredPuzzle(NamedTuple):
    id: str
    owner_id: str | None
    puzzle: Puzzle
    skill: Skill

    @staticmethod
    def of(id: str, owner_id: str | None, puzzle: str, mu: float, sigma: float) -> "StoredPuzzle":
        return StoredPuzzle(id, owner_id, Puzzle.from_json(puzzle), Skill(mu, sigma))


class Try(NamedTuple):
    """A player's one try at a puzzle."""

    player_id: str
    number: int
    puzzle_id: str
    game_id: str
    begun_at: int
    rated: bool
    ending: Ending | None = None
    slip: str | None = None
    better: str | None = None
    rating: int | None = None
    change: int | None = None

    @property
    def result(self) -> Result:
        return "playing" if self.ending is None else "solved" if self.ending == "solved" else "failed"


class Standing(NamedTuple):
    """How a player stands at puzzles. `tried` counts the tries that are over."""

    mu: float = Skill().mu
    sigma: float = Skill().sigma
    tried: int = 0
    solved: int = 0

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)
