import datetime
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field

from app.boards.schemas import Figures, League, RatingChange, RatingView
from app.dailies.days import DailyRules
from app.dailies.schemas import Streak
from app.matches.schemas import ArenaResult
from app.players.schemas import PlayerBadge
from app.rulebook.schemas import RulesChoice
from app.schemas import Body, Page
from app.trophies.schemas import EarnedTrophy

Kind = TypeVar("Kind")
IfPublic = Annotated[Kind | None, Field(exclude_if=lambda value: value is None, description="Only with `public`.")]


class DailyResult(Figures):
    date: datetime.date
    rules: DailyRules
    league: League
    rank: int = Field(description="By score.")
    total: int = Field(description="The rows on that board.")
    closed: bool = Field(description="Until then the rank can change, and the game cannot be watched.")


class ProfileRating(RatingView):
    history: list[RatingChange] = Field(description="After each of the last 200 rated races, oldest first.")


class Meetings(BaseModel):
    """Deals on which both have a result, from the caller's side."""

    won: int = 0
    lost: int = 0
    tied: int = 0


class HeadToHead(BaseModel):
    dailies: Meetings = Field(description="As the board by score ranks them.")
    matches: Meetings = Field(description="Each deal of a race or match counts once.")


class Totals(BaseModel):
    played: int
    won: int


class PlayerProfile(PlayerBadge):
    public: bool
    results: Page[DailyResult] = Field(description="The first page of `GET /players/{player_id}/results`.")
    arenas: list[ArenaResult] = Field(description="The latest 20 in which they have a place.")
    rating: ProfileRating | None = Field(description="Null before the first rated race.")
    head_to_head: HeadToHead | None = Field(description="Null for a caller who is nobody, or this player.")
    streak: IfPublic[Streak] = None
    trophies: IfPublic[list[EarnedTrophy]] = None
    totals: IfPublic[Totals] = None


class NewChallenge(Body):
    rules: RulesChoice = None
