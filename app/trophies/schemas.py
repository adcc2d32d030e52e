import datetime
from typing import Literal

from pydantic import BaseModel, Field

from app.schemas import Time

Kind = Literal["month", "no_undo", "par", "fiendish", "game", "arena"]
Level = Literal["bronze", "silver", "gold"]


class EarnedTrophy(BaseModel):
    kind: Kind = Field(description="Later releases may add kinds.")
    level: Level | None = Field(
        default=None, description="Of a `month`: the highest that it has earned. Of an `arena`: the place."
    )
    period: str | None = Field(default=None, description="Of a `month`.", examples=["2027-01"])
    rules: str | None = Field(default=None, description="Of a `game`: the preset that was won.")
    match_id: str | None = Field(default=None, description="Of an `arena`.")
    earned_at: Time


class Trophy(EarnedTrophy):
    celebrated: bool = False

    @property
    def key(self) -> str:
        return " ".join(filter(None, (self.kind, self.period, self.level, self.rules, self.match_id)))


class MonthView(BaseModel):
    period: str = Field(examples=["2027-01"])
    dates: list[datetime.date] = Field(description="Those that have had a daily, up to today.")
    won: int = Field(description="How many of them the caller has won, in any way.")
    level: Level | None
    needs: dict[Level, int] = Field(description="For each level within reach, if every day to come has a daily.")
