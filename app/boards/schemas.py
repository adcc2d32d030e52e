from typing import Generic, Literal, TypeVar

from pydantic import BaseModel, Field

from app.players.schemas import PlayerBadge
from app.schemas import Page, Time

Row = TypeVar("Row")
League = Literal["people", "bots"]


class Figures(BaseModel):
    won: bool
    cards: int = Field(description="On the foundations.")
    score: int
    moves: int
    undos: int
    elapsed_ms: int
    finished_at: Time


class BoardRow(Figures):
    rank: int
    player: PlayerBadge


class StandingRow(BaseModel):
    rank: int
    player: PlayerBadge
    points: int = Field(description="100 for each daily won; for any other, one for each card on the foundations.")
    played: int
    won: int
    elapsed_ms: int


class Ranked(Page[Row], Generic[Row]):
    total: int
    me: Row | None = Field(description="The caller's row, wherever it is.")
    percentile: float | None = Field(description="The share of the other rows that the caller is ahead of, 0 to 100.")
    around: list[Row] = Field(description="The caller's row with up to two on either side.")


class Bin(BaseModel):
    value: int
    results: int


class Histogram(BaseModel):
    cards: list[Bin] = Field(description="All results, by cards on the foundations. Empty bins are left out.")
    minutes: list[Bin] = Field(description="Wins, by whole minutes taken; 30 means 30 or more.")


class Leaderboard(Ranked[BoardRow]):
    histogram: Histogram
    counting: bool = Field(False, description="True just after a busy daily's close, while its open games are ranked.")


class Standings(Ranked[StandingRow]):
    period: str = Field(examples=["2027-W01", "2027-01", "all"])


class RatingView(BaseModel):
    rating: int = Field(description="From quick races. Everyone starts at 1500.")
    races: int
    provisional: bool = Field(description="True until there are enough races to trust it.")


class RatingChange(BaseModel):
    at: Time
    rating: int
    change: int


class RatingPoint(RatingChange):
    match_id: str


class RatingHistory(RatingView):
    established: bool = Field(description="A race between two people is rated only if both are.")
    history: list[RatingPoint] = Field(description="After each of the last 200 rated races, oldest first.")


class RatedPlayer(RatingView):
    rank: int
    player: PlayerBadge
