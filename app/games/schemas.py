from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from app.games.rows import Origin, Status
from app.players.schemas import PlayerBadge
from app.rulebook.schemas import RuleFields, RulesChoice
from app.schemas import Body, Instant, Time
from klondike_engine.blind.deals import Label
from klondike_engine.formats.reader import Written
from klondike_engine.rules.cards import Card
from klondike_engine.rules.notation import Move

Deck = Annotated[
    Written, Field(description="Every card in dealing order, or the piles and the stock, as text or as a list.")
]
Seed = Annotated[str | int, Field(description="Any text of 1 to 200 characters.")]
Count = Annotated[int, Field(ge=0)]


class ClockChoice(Body):
    wait_for_move: bool = Field(False, description="Start the clock at the first move, and not at the deal.")


class AtVersion(Body):
    version: int | None = Field(None, description="If the game is in play at any other: 409 `stale_version`.")


class Pause(Body):
    grace: bool = Field(
        False,
        description="For a page that may be reloading: if the game goes on within 15 seconds, it was never paused.",
    )


class NewGame(ClockChoice):
    """With none of `seed`, `deck`, `pysol`, `greenfelt` and `winnable`, the deal is random. Give at most one.

    A `grade` chooses a winnable deal, and so goes with none of the first four.
    """

    model_config = ConfigDict(json_schema_extra={"examples": [{"rules": "draw1", "winnable": True}, {"seed": "42"}]})

    rules: RulesChoice = None
    seed: Seed | None = None
    deck: Deck | None = None
    pysol: str | int | None = Field(None, description="A PySolFC Klondike game number.")
    greenfelt: str | int | None = Field(None, description="A Green Felt Klondike game number.")
    winnable: bool | None = Field(None, description="Deal only a game that the solver has won.")
    grade: Label | None = Field(None, description="How hard it is, as dailies are graded.")


class Moves(Body):
    moves: list[str] = Field(min_length=1, description="Up to 500.", examples=[["draw", "7H-t3"]])
    version: int | None = Field(
        None, description="The version that you saw. With it, sending the same request again is safe.", examples=[0]
    )


class TimedMove(Body):
    move: str = Field(examples=["draw"])
    elapsed_ms: Count = Field(description="The playing time at this move, by the sender's clock.")


class OfflineGame(Body):
    id: str = Field(pattern=r"^[a-z2-7]{16}$", description="Chosen at random by the sender.", examples=["a" * 16])
    rules: RulesChoice = None
    seed: Seed
    version: Count = Field(0, description="How many of its moves the server has confirmed.")
    moves: list[TimedMove] = Field([], max_length=500, description="The moves that follow those.")
    created_at: Instant | None = Field(None, description="When it was dealt, within the last year. By default, now.")
    resign: bool = Field(False, description="Give up after these moves.")


class Seeds(BaseModel):
    seeds: list[str]


class Retry(ClockChoice, AtVersion):
    from_move: Count = Field(0, description="Start as the game stood after this many moves of its log.")


class Pile(BaseModel):
    down: list[Card | None]
    up: list[Card]


class TableView(BaseModel):
    """Piles list their bottom card first. A card that the player has never seen is null."""

    tableau: list[Pile] = Field(examples=[[{"down": [], "up": ["3H"]}, {"down": [None], "up": ["JH"]}]])
    foundations: list[list[Card]] = Field(description="Clubs, diamonds, hearts, spades, then any trumps.")
    stock: list[Card | None] = Field(description="The next card to be drawn is first.")
    waste: list[Card]
    reserves: list[list[Card]] = Field(description="Empty in a game with no reserves.")
    pass_number: int = Field(alias="pass", description="Which trip through the stock this is, from 1.")
    base_rank: int | None = Field(description="The rank that starts the foundations, where the game sets it.")
    score: int


class GameView(TableView):
    id: str
    version: int = Field(description="How many moves have been accepted, draws and undos included.")
    opening_moves: int = Field(description="How many of those it began with, as a retry from mid-game does.")
    status: Status
    rules: RuleFields
    legal_moves: list[Move] = Field(examples=[["TH-t6", "draw"]])
    points: int = Field(description="Standard scoring's total for the moves that stand, before undos and time.")
    undos: int
    hints: int
    elapsed_ms: int
    clock_started: bool = Field(description="False while the clock waits for the first move.")
    paused: bool
    stuck: bool = Field(description="No move can make progress. Undo or resign.")
    can_finish: bool = Field(description="The rest plays itself: `GET /games/{id}/finish` gives the moves.")
    seed: str | None = Field(description="Secret, if the server chose it, until the game and any embargo are over.")
    deck: str | None = Field(description="Secret until the game and any embargo are over.")
    may_set_best: bool = Field(description="False offline, from mid-game, and if its cards may have been known.")
    origin: Origin = Field(description="How the deal was picked.")
    contest: str | None = Field(
        description="`<date>/<rules>` for a daily; the id of a race; `<match id>/<number>` for a match."
    )
    daily: str | None = Field(description="`<date>/<rules>`, if it is an unranked game of that daily.")
    live: bool = Field(description="Its players all start at once, as in a race.")
    deadline: Time | None
    embargo_until: Time | None
    created_at: Time
    finished_at: Time | None


class LogEntry(BaseModel):
    number: int
    move: Move
    elapsed_ms: int


class Finish(BaseModel):
    moves: list[Move]


class Replay(BaseModel):
    rules: RuleFields
    deck: str
    setup: list[Move] = Field(description="Of a puzzle: the moves from the deal to `frames[0]`.")
    seed: str | None
    status: Status
    player: PlayerBadge | None
    score: int | None = Field(description="Of the result. Null, like `elapsed_ms`, for a text record.")
    elapsed_ms: int | None
    moves: list[LogEntry]
    frames: list[TableView] = Field(description="`frames[n]` is the table after n moves.")


class ShareView(BaseModel):
    code: str = Field(description="Its page is `/shared?code=<code>`.")
    game_id: str
    created_at: Time


class DealBests(BaseModel):
    """Of one player's finished games of one deal, played from its first move and not offline. A hint sets no best."""

    tries: int
    wins: int
    most_cards: int | None
    best_time_ms: int | None = Field(description="Of a win that was never paused.")
    fewest_moves: int | None
    best_score: int | None


class RankedGame(BaseModel):
    player: PlayerBadge
    status: Status
    finish_number: int = Field(description="The order of finishing, which breaks the last tie.")
    elapsed_ms: int
    moves: list[LogEntry]
