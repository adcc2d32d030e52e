from typing import Literal

from pydantic import BaseModel, Field

from app.games.schemas import GameView
from app.puzzles.rows import Level, Result
from app.rulebook.schemas import RuleFields
from app.schemas import Body, Time
from klondike_engine.coach.themes import Theme
from klondike_engine.rules.cards import Card
from klondike_engine.rules.notation import Move


class PuzzleChoice(Body):
    """With either field, the try is not rated."""

    level: Level | None = Field(None, description="Rated below 1250, below 1550, or higher.")
    theme: Theme | None = Field(None, description="That of the first move's trap.")


class ThemeView(BaseModel):
    theme: Theme
    name: str = Field(description="In the reader's language.")
    untried: int = Field(description="How many puzzles of it the caller has not begun.")


class PuzzleFacts(BaseModel):
    id: str
    rating: int
    themes: list[Theme] = Field(description="The kinds of mistake that it invites, the first move's first.")
    own: bool = Field(description="Whether it is from a game that the caller lost.")
    goal: int | None = Field(
        description="It is solved once `can_finish` is true or, if this is given, only so many cards are face down."
    )


class NextPuzzle(PuzzleFacts):
    rated: bool
    game: GameView


class PuzzleView(PuzzleFacts):
    """`deck`, `opening` and `solution` are left out until the caller's try is over."""

    rules: RuleFields
    result: Result | None = Field(description="Of the caller's one try; null before it.")
    rated: bool | None = Field(description="Whether that try is rated.")
    reason: str | None = Field(description="Why it failed or, if it is solved, what the trap was.")
    change: int | None = Field(description="What the try did to the caller's rating, if it was rated.")
    deck: str | None = None
    opening: list[Move] | None = Field(None, description="The moves from the deal to the position.")
    solution: list[Move] | None = Field(None, description="A win from there.")


class PuzzleTry(BaseModel):
    puzzle_id: str
    game_id: str
    begun_at: Time
    result: Result
    rated: bool
    rating: int | None = Field(description="The player's, after it.")
    change: int | None


class PuzzleRecord(BaseModel):
    rating: int = Field(description="Everyone starts at 1500.")
    provisional: bool = Field(description="True until there are enough rated tries to trust it.")
    tried: int
    solved: int
    tries: list[PuzzleTry] = Field(description="The latest first.")


class JudgementView(BaseModel):
    version: int = Field(description="Of the game, as it was judged.")
    state: Literal["playing", "solved", "lost"] = Field(description="After the moves that have not been undone.")
    sound_moves: int = Field(description="How many of those moves come before one that is proven to lose.")
    reason: str | None = Field(description="Why that move loses or, once it is solved, what the trap was.")
    theme: str | None = Field(description="The name of that mistake's theme.")
    cards: list[Card] = Field(description="The cards that the reason for a loss names.")
    goal: int | None = Field(description="As a puzzle's.")
    puzzle: PuzzleView | None = Field(description="With the result of the first try. Null in a lesson.")
