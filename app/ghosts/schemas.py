from typing import Literal

from pydantic import BaseModel, Field

from app.games.rows import Status
from app.games.schemas import DealBests
from app.players.schemas import PlayerBadge

Kind = Literal["best", "winner", "fastest", "house", "player", "shared"]


class GhostSummary(BaseModel):
    id: str = Field(examples=["winner"])
    kind: Kind
    player: PlayerBadge


class Ghosts(BaseModel):
    items: list[GhostSummary] = Field(description="Of kind `player`: members of your groups, the best first.")
    bests: DealBests = Field(description="Yours on this deal, with this game if it is over.")


class GhostStep(BaseModel):
    elapsed_ms: int
    cards: int = Field(description="On the foundations.")
    face_down: int = Field(description="Left in the tableau.")


class Ghost(GhostSummary):
    status: Status = Field(description="How its game ended.")
    elapsed_ms: int = Field(description="When it ended, by its own clock.")
    steps: list[GhostStep] = Field(description="The deal, and then each move that changed one of the two counts.")
