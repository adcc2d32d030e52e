"""A contest and a result as the database holds them, and how results are put in order."""

import struct
from datetime import date
from typing import Literal, NamedTuple, get_args

from app.boards.ladder import Entry
from app.boards.schemas import League
from app.boards.standings import Standing
from app.clock import MINUTE

Order = Literal["score", "time", "moves"]
ORDERS: tuple[Order, ...] = get_args(Order)
FlagState = Literal["open", "closed"]

POINTS_FOR_A_WIN = 100
LONGEST_MINUTES_BIN = 30

_KEY = struct.Struct(">BIII")
KEY_SHAPE = b".{%d}" % _KEY.size


class Contest(NamedTuple):
    id: str
    rules: str
    deck: str
    seed: str | None
    opens_at: int
    closes_at: int
    """Its games expire then."""
    common_start: bool = False
    """Whether every clock starts at `opens_at`, rather than when its game is begun."""
    secret: bool = True
    """Whether its deck is under embargo until it closes."""
    seats: int | None = None
    """It closes early once it has this many results."""
    board_date: date | None = None
    """With a date, its results go on the public boards and into that date's standings."""
    finishers: int = 0


class Result(NamedTuple):
    contest_id: str
    player_id: str
    game_id: str | None
    finished_at: int
    won: bool
    cards: int
    score: int
    moves: int
    undos: int
    elapsed_ms: int
    finish_number: int = 0
    flagged: bool = False
    """Whether it was faster than a hand can move."""
    hidden: bool = False
    league: League | None = None
    """None while it is kept off every board: hidden, or its player banned."""
    local_date: date | None = None
    """Of `dated_at`, in the time zone that its player had then set, if any. Only with a board date."""
    flag_state: FlagState | None = None
    """None unless it is `flagged` or has a `finding`."""
    finding: str | None = None
    """What the check for scouting found, as JSON."""
    check_at: int | None = None
    """When that check is due, or may be taken over from the server that began it."""

    @property
    def dated_at(self) -> int:
        """A win belongs to the day on which it ended, and any other attempt to the day on which it began."""
        return self.finished_at if self.won else self.finished_at - self.elapsed_ms

    def entry(self, by: Order) -> Entry:
        """Most cards, then the chosen measure, then time, then who finished first. The key's bytes are stored."""
        measure = {"score": 2**31 - self.score, "time": self.elapsed_ms, "moves": self.moves}[by]
        return Entry(_KEY.pack(255 - self.cards, measure, self.elapsed_ms, self.finish_number), self.player_id)

    def boards(self) -> list["BoardKey"]:
        """Those that it is on, each in its first order."""
        league, kinds = self.league, (False,) if self.undos else (False, True)
        return [BoardKey(self.contest_id, league, ORDERS[0], kind) for kind in kinds] if league else []

    def standing(self) -> Standing:
        # Points depend on nobody else's result, so one finish changes one row of each standing.
        points = POINTS_FOR_A_WIN if self.won else self.cards
        return Standing(self.player_id, points, played=1, won=int(self.won), elapsed_ms=self.elapsed_ms)

    def bins(self) -> list[tuple[str, int]]:
        """Where it counts in the histograms."""
        minutes = [("minutes", min(self.elapsed_ms // MINUTE, LONGEST_MINUTES_BIN))] if self.won else []
        return [("cards", self.cards), *minutes]


class DatedWin(NamedTuple):
    contest_id: str
    board_date: date
    local_date: date | None
    dated_at: int


class BoardKey(NamedTuple):
    """One league's leaderboard of one contest, in one order."""

    contest_id: str
    league: League
    by: Order
    without_undo: bool = False
    """Whether it is among only the games that used none."""

    @property
    def ladder(self) -> str:
        return f"{self.tally}/{self.by}"

    @property
    def tally(self) -> str:
        return f"{self.contest_id}{'/no-undo' if self.without_undo else ''}/{self.league}"
