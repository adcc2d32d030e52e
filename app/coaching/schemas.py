from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from app.games.schemas import Deck, Seed, TableView
from app.rulebook.schemas import RuleFields, RulesChoice
from app.schemas import Body, Time
from klondike_engine.coach.claims import Outcome
from klondike_engine.coach.themes import Theme
from klondike_engine.rules.cards import Card
from klondike_engine.rules.notation import Move
from klondike_engine.solver.verdict import Verdict

CardsMeant = Annotated[list[Card], Field(description="The cards that the reason is about.")]
MoveNumber = Annotated[int, Field(description="The move's place in the log, from 1.")]


class HintRequest(Body):
    kind: Literal["fair", "solver"] = Field("fair", description="A fair hint uses only the cards that you have seen.")


class DeckToSolve(Body):
    """Give one of `deck`, `position` and `seed`. A record is answered from where it stands, under its own rules."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"seed": "picnic", "moves": ["draw"]}]})

    rules: RulesChoice = None
    deck: Deck | None = None
    position: str | None = Field(None, description="A game in progress, as text that names every card.")
    seed: Seed | None = None
    moves: list[str] = Field([], description="Moves already made, which the answer goes on from.")
    shortest: bool = Field(False, description="Spend the rest of the time on a shorter line.")


class HintView(BaseModel):
    move: Move | None
    reason: str
    verdict: Verdict | None = Field(None, description="Only in a solver hint: whether the game can still be won.")
    cards: list[Card] = Field([], description="Only in a fair hint: the seen cards that the reason is about.")
    theme: Theme | None = Field(None, description="Only in a fair hint: the kind of mistake that it warns of, if any.")


class Try(Body):
    number: int = Field(description="The mistake's `number`.", examples=[12])
    moves: list[str] = Field(
        min_length=1, max_length=200, description="Only the last may show a new card.", examples=[["draw", "7H-t3"]]
    )


class TryView(BaseModel):
    outcome: Outcome = Field(description="`undecided`: no harm is done yet. Send these moves again with more.")
    reason: str
    cards: CardsMeant
    table: TableView = Field(description="After the moves.")


class ThemeView(BaseModel):
    theme: Theme
    title: str = Field(description="The theme's name.")


class ShownLine(BaseModel):
    line: list[Move] = Field(description="The moves that the advice tells of. Only the last may show a new card.")
    frames: list[TableView] = Field(description="`frames[n]` is the table after n moves of the line.")


class Mistake(ShownLine, ThemeView):
    """Its `line` starts from the table before the mistake, with `better`."""

    number: MoveNumber
    move: Move
    better: Move
    loss: float = Field(description="The chance of winning that it gave away.")
    reason: str = Field(description="What is wrong with the move.")
    advice: str = Field(description="What to play instead.")
    cards: list[Card] = Field(description="The cards that the reason and the advice name.")
    undone: bool = Field(description="Whether it was taken back, and not made again.")


class Swing(BaseModel):
    """A move that turned up lucky or unlucky cards."""

    number: MoveNumber
    change: float = Field(description="What they did to the chance of winning.")
    reason: str
    cards: CardsMeant


class WayOn(ShownLine):
    move: Move
    reason: str
    cards: CardsMeant


class Par(BaseModel):
    moves: int
    proven: bool = Field(description="Whether no win is shorter.")


class LosingMove(BaseModel):
    number: int = Field(description="Its place in the log, from 1.")
    move: Move
    better: Move
    could_have_known: bool = Field(description="Whether the cards seen by then were enough to avoid it.")
    reason: str
    advice: str | None = Field(description="The way to win. Null if the move is among the `mistakes`.")
    cards: CardsMeant


class WinningLine(BaseModel):
    from_move: int = Field(description="After so many moves of the log: the last table known to be winnable.")
    moves: list[Move]
    frames: list[TableView] = Field(description="`frames[n]` is the table after n moves of the line.")


class AssessmentView(BaseModel):
    """The half of a review that uses only the cards seen at the time."""

    headline: str = Field(description="The one thing to take from the game.")
    headline_at: int = Field(description="After how many moves the table shows what the headline is about.")
    chances: list[float] = Field(description="`chances[n]` is the best blind player's chance of winning after n moves.")
    rough: bool = Field(description="Whether the chances are unchecked under these rules.")
    mistakes: list[Mistake] = Field(description="Choices that the seen cards spoke against.")
    swings: list[Swing]
    accuracy: int = Field(description="0 to 100, from the choices alone.")
    luck: float = Field(description="-1 to 1: how much the cards that turned up changed the chance, in all.")
    way_on: WayOn | None = Field(description="How to go on, if the game ended with a good chance.")


class ReviewView(AssessmentView):
    verdict: Verdict = Field(description="Of the deal.")
    final_verdict: Verdict = Field(description="Of the last position.")
    losing_move: LosingMove | None
    hindsight: str = Field(description="What the solver found with every card known.")
    summary: str = Field(description="The `headline`, and then the `hindsight`.")
    line: WinningLine | None
    par: Par | None = Field(description="The shortest win known for the deal.")


class ReviewPending(BaseModel):
    """Once they are ready, it also has the review's fields from `headline` to `way_on`."""

    model_config = ConfigDict(extra="allow")

    status: Literal["working"] = "working"


class AssessedGame(BaseModel):
    id: str
    finished_at: Time
    accuracy: int
    luck: float


class CommonTheme(ThemeView):
    advice: str = Field(description="How to avoid it.")
    count: int
    game_id: str = Field(description="The game with the latest such mistake.")
    number: MoveNumber


class ProgressView(BaseModel):
    games: list[AssessedGame] = Field(description="Oldest first.")
    themes: list[CommonTheme] = Field(description="Commonest first.")


class SolutionView(BaseModel):
    verdict: Verdict
    moves: list[Move] | None
    frames: list[TableView] | None = Field(description="`frames[n]` is the table after n of these moves.")
    proven: bool = Field(False, description="Only with `shortest`: whether no win is shorter than `moves`.")
    lower_bound: int | None = Field(None, description="Only with `shortest`: no win has fewer moves than this.")
    deck: str | None = Field(description="The deal as it was read. Null for a game in progress.")
    table: str = Field(description="The table that was solved, as labelled text that reads back the same.")
    rules: RuleFields = Field(description="The rules that it was solved under, which may be a record's own.")
