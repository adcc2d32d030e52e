import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from app.dailies.days import DailyRules
from app.games.rows import Status
from app.games.schemas import ClockChoice
from app.schemas import Time
from klondike_engine.rules.notation import Move

WinKind = Literal["ranked", "further_try", "archive"]
BestWin = Annotated[
    WinKind | None,
    Field(description="The caller's best win: in the attempt, in a further try before the close, or after the close."),
]


class Practice(ClockChoice):
    resume: bool = Field(False, description="If you have an unfinished unranked game of this daily, give that: 200.")


class GradeView(BaseModel):
    label: str = Field(examples=["easy", "medium", "hard", "fiendish"])
    win_rate: float = Field(description="How often the blind player wins this deal.")


class DailyPar(BaseModel):
    """The shortest win known, found with every card shown."""

    moves: int
    proven: bool = Field(description="Whether no win is shorter.")
    line: list[Move] | None = Field(description="Null until the close.")


class HouseResult(BaseModel):
    """How the house's best player did, seeing only what a player sees and with no undo."""

    won: bool
    cards: int
    score: int
    moves: int
    line: list[Move] | None = Field(description="Null until the close.")


class DailyView(BaseModel):
    date: datetime.date
    rules: DailyRules
    commitment: str = Field(description="The hex SHA-256 of `<date>:<rules>:<seed>`.")
    opens_at: Time
    closes_at: Time
    seed: str | None = Field(description="Null until the close.")
    grade: GradeView | None = Field(description="Null until the daily is open and has been graded.")
    game_id: str | None = Field(description="The caller's attempt, if they have begun.")
    win: BestWin
    par: DailyPar | None = Field(
        description="Null, like `house`, until it is worked out and the caller's attempt or the daily is over."
    )
    house: HouseResult | None


class Streak(BaseModel):
    """Days in a row with a daily won before its close: by the dailies' dates or by the player's own days, if more."""

    current: int = Field(description="Today does not break it until it is over.")
    longest: int


class TodaysDaily(BaseModel):
    rules: DailyRules
    grade: GradeView | None
    game_id: str | None = Field(description="The caller's attempt. Null, like `status`, if they have not begun.")
    status: Status | None
    win: BestWin


class Today(BaseModel):
    date: datetime.date
    dailies: list[TodaysDaily]
    streak: Streak


class ShareText(BaseModel):
    text: str = Field(description="The caller's result, with nothing about the cards.")
