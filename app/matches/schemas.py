from typing import Annotated, Literal

from pydantic import BaseModel, Discriminator, Field, Tag

from app.boards.schemas import BoardRow, Histogram, Ranked
from app.contests.rows import Order
from app.games.rows import Status
from app.players.schemas import Name, PlayerBadge
from app.rulebook.schemas import RuleFields, RulesChoice
from app.schemas import UNION_TAGS, Body, Instant, Time

MAX_DEALS = 200
MAX_SEATS = 500

Pace = Literal["live", "own_time"]
Kind = Literal["match", "challenge", "race", "quick", "arena"]
RunBy = Literal["host", "players", "maker", "server"]
SeatState = Literal["seated", "left", "removed"]
UnratedReason = Literal["rules", "newcomer", "repeat", "other_race", "no_show", "absences"]
Stage = Literal["waiting", "running", "finished"]
Mark = Literal["chosen", "retried", "hinted", "paused", "offline"]

Minutes = Annotated[int, Field(ge=1, le=24 * 60, description="The time limit of a game. 15 by default when live.")]
Removed = Annotated[bool, Field(description="By the host, so that their name is not shown.")]
Label = Annotated[str, Field(description="Their name in this match, with a number if someone else took it first.")]


class NewDeal(Body):
    rules: RulesChoice = None
    opens_at: Instant | None = None
    closes_at: Instant | None = None


Deals = Annotated[
    Annotated[int, Field(ge=1, le=MAX_DEALS), Tag(UNION_TAGS[0])]
    | Annotated[list[NewDeal], Field(min_length=1, max_length=MAX_DEALS), Tag(UNION_TAGS[1])],
    Discriminator(lambda given: UNION_TAGS[isinstance(given, list)]),
]


class NewMatch(Body):
    """Give `pace`, or `from_game` for a challenge on the deal of a finished game of yours."""

    pace: Pace | None = Field(None, description="`live`: the host starts each deal. `own_time`: play while it is open.")
    from_game: str | None = Field(None, max_length=100, pattern=r"^\w+$")
    name: Name | None = None
    rules: RulesChoice = None
    deals: Deals = Field(1, description="How many, or a list of them.")
    by: Order | None = Field(None, description="How winners rank: by default `time` when live, else `score`.")
    best: int | None = Field(None, ge=1, description="How many of a player's deals count. By default, all.")
    seats: int = Field(300, ge=1, le=MAX_SEATS)
    minutes: Minutes | None = None
    host_plays: bool = True
    closes_at: Instant | None = Field(None, description="For own-time deals. By default, a week after each opens.")
    group_id: str | None = Field(None, max_length=100, pattern=r"^\w+$", description="A group of yours that lists it.")


class MatchChanges(Body):
    name: Name | None = None
    locked: bool | None = Field(None, description="Nobody can join a locked match.")
    minutes: Minutes | None = None


class NameInMatch(Body):
    name: Name | None = Field(None, description="Used in this match only.")


class NewHousePlayer(Body):
    level: int = Field(ge=1, le=3, description="3 is the strongest.")


class DealView(BaseModel):
    number: int
    status: Stage = Field(description="A live deal is still `waiting` during its countdown, when `opens_at` is set.")
    rules: RuleFields
    cards_to_win: int
    opens_at: Time | None
    closes_at: Time | None
    commitment: str | None = Field(description="The hex SHA-256 of `<match id>:<number>:<seed>`. A challenge has none.")
    seed: str | None = Field(description="Null until the deal is finished, and in a challenge.")
    finishers: int = Field(description="The rows on its board.")
    entrants: int = Field(description="Those, and the seated players who are still to finish it.")
    game_id: str | None = Field(description="The caller's game, once they have one and the deal has opened.")
    game_status: Status | None
    result_hidden: bool = Field(description="The caller's result is kept off its board, as after a removal.")


class _Progress(BaseModel):
    player: PlayerBadge
    status: Status | None = Field(description="Of their game; null if they have none in that deal.")
    cards: int = Field(description="On the foundations.")
    face_down: int | None = Field(description="Left in the tableau. Null if that is not known, as with no game.")
    moves: int
    elapsed_ms: int | None = Field(description="Null until their game is over.")


class MatchPlayer(_Progress):
    """With their progress in the latest live deal, and nothing about their cards."""

    label: Label
    rank: int | None = Field(description="As things stand. Null if their result is kept off the board.")


class MatchSummary(BaseModel):
    id: str
    kind: Kind = Field(
        description="A `race` is made at `/races`, a `quick` race is paired, and an `arena` is scheduled."
    )
    run_by: RunBy = Field(
        description="`host`: its host, playing or not. `players`: its host, whose part passes on when they leave or "
        "are away. `maker`: whoever made it, and no heir. `server`: it starts by itself, and nobody can change it."
    )
    first_win: bool = Field(description="It has one deal, and the first win takes it.")
    time_breaks_ties: bool = Field(description="Games that are level on cards and not won rank by time. Else they tie.")
    min_players: int = Field(description="How many must have a seat for a live deal to start.")
    late_join: bool = Field(description="If false, its players are fixed once the cards are dealt.")
    rated: bool = Field(description="Only a quick race can be. It is settled before the deal, but for `no_show`.")
    unrated_reason: UnratedReason | None = Field(
        description="Why a quick race is not. `rules`: they are not plain draw 1 or draw 3. `newcomer`: two people "
        "who are not both established. `repeat`: they have met too often. `other_race`: one is still in another "
        "rated race. `no_show`: one left or stayed away before their first move. `absences`: one did so to the "
        "house three times in a day."
    )
    code: str | None = Field(description="To type at `/join`. Only a race from before there were codes has none.")
    name: str | None
    pace: Pace
    status: Stage
    host_id: str | None
    host_away: bool = Field(description="If `players` run it: the host has not been seen lately, so any may start.")
    size: int = Field(description="How many players have a seat.")
    seats: int
    locked: bool
    by: Order
    best: int | None
    minutes: int | None
    group_id: str | None
    rematch_id: str | None
    created_at: Time
    starts_at: Time | None = Field(description="If the server deals its rounds by the clock, as in an arena.")
    next_round_at: Time | None = Field(description="When it deals the next. Null while one is on, and after the last.")
    seated: bool = Field(description="Whether the caller has a seat.")
    seat: SeatState | None = Field(description="The caller's. Whoever leaves with no result has none.")
    to_play: int = Field(description="How many open deals the caller can begin or go on with.")
    deal_count: int
    deals: list[DealView] = Field(description="A stream may hold only some of them.")


class MatchView(MatchSummary):
    players: list[MatchPlayer] = Field(description="By rank once a live deal has opened; until then, as they joined.")
    me: MatchPlayer | None


class ExportedMatch(BaseModel):
    id: str
    kind: Kind
    name: str | None
    host: bool
    own_name: str | None = Field(description="The player's name in this match, if they have one of its own.")
    named_at: Time | None = Field(description="When they took that name or their seat, if that is known.")
    seat: SeatState | None
    host_seen_at: Time | None = Field(description="For its host: when they last looked at its lobby.")
    rank: int | None = Field(description="This and the rest are kept for an arena that is over.")
    points: int | None
    established: bool | None = Field(description="Whether they counted towards a real field.")


class _Arena(BaseModel):
    id: str = Field(description="Of its match too, once someone has joined.")
    starts_at: Time = Field(description="When the first round is dealt. It opens 3 seconds later.")
    rules: RuleFields
    size: int = Field(description="How many have a seat or, once it is over, a place.")


class ArenaView(_Arena):
    seated: bool = Field(description="Whether the caller has a seat.")
    winners: list[PlayerBadge] = Field(description="Once it is over. Of those who tie, at most three.")


class ArenaResult(_Arena):
    rank: int
    points: int


class DealRow(BoardRow):
    label: Label
    removed: Removed
    points: int
    marks: list[Mark] = Field(description="For a challenge's maker: how their game was not played blind and unaided.")


class DealBoard(Ranked[DealRow]):
    histogram: Histogram


class MatchStanding(BaseModel):
    rank: int
    player: PlayerBadge
    label: Label
    seated: bool = Field(description="False for someone who has left or been removed.")
    removed: Removed
    points: int
    deals: list[int | None] = Field(description="Their points on each deal; null where they have no result.")


class MatchStandings(Ranked[MatchStanding]):
    pass


class NewRace(Body):
    rules: RulesChoice = None


class NewQuickRace(NewRace):
    house: bool = Field(False, description="Race a house player at once, and wait for no person.")


class RacerView(_Progress):
    rank: int | None = Field(description="By cards, then time, as things stand; null until the cards are dealt.")


class RaceView(BaseModel):
    id: str
    status: Stage = Field(description="Still `waiting` during the countdown, when `starts_at` is set.")
    rules: RuleFields
    cards_to_win: int
    seats: int = Field(description="How many may race.")
    host_id: str | None
    host_away: bool = Field(description="The host has not been seen for a while, so any racer may start.")
    starts_at: Time | None
    ends_at: Time | None
    racers: list[RacerView] = Field(description="In the order of joining; by rank once the race is finished.")
    winner_id: str | None = Field(description="The first to win their game.")
    rematch_id: str | None
    game_id: str | None = Field(description="The caller's game, once the cards are dealt.")
