"""A match at one moment, and how games in it are put in order."""

import sys
from typing import NamedTuple, Protocol

from app.clock import SECOND
from app.contests.rows import Contest, Order
from app.errors import ForbiddenError, NotFoundError
from app.games.rows import Origin, Status
from app.matches.schemas import Kind, Pace, RunBy, Stage, UnratedReason
from klondike_engine.messages import Message

BREAK = 30 * SECOND


class MatchDeal(NamedTuple):
    number: int
    rules: str
    contest: Contest | None
    status: Stage


class Match(NamedTuple):
    id: str
    kind: Kind
    run_by: RunBy
    first_win: bool
    time_breaks_ties: bool
    min_players: int
    late_join: bool
    code: str | None
    name: str | None
    name_fixed: bool
    pace: Pace
    ranked_by: Order
    best: int | None
    seats: int
    minutes: int | None
    locked: bool
    host_id: str | None
    host_away: bool
    created_at: int
    starts_at: int | None
    rematch_id: str | None
    group_id: str | None
    rated: bool
    unrated_reason: UnratedReason | None
    maker_marks: str
    deals: tuple[MatchDeal, ...]

    @property
    def origin(self) -> Origin:
        return "race" if self.first_win else "challenge" if self.run_by == "maker" else "match"

    @property
    def status(self) -> Stage:
        stages = {deal.status for deal in self.deals}
        return "finished" if stages <= {"finished"} else "waiting" if stages == {"waiting"} else "running"

    @property
    def contests(self) -> list[Contest]:
        return [deal.contest for deal in self.deals if deal.contest]

    @property
    def open_contests(self) -> list[Contest]:
        return [deal.contest for deal in self.deals if deal.contest and deal.status == "running"]

    @property
    def field_is_fixed(self) -> bool:
        return not self.late_join and bool(self.contests)

    @property
    def latest_live_contest(self) -> Contest | None:
        """Of the last deal that has opened."""
        opened = [deal.contest for deal in self.deals if deal.status != "waiting"]
        return opened[-1] if opened and self.pace == "live" else None

    @property
    def next_round_at(self) -> int | None:
        """When the server deals, in a match that has a set start. None while a round is on, and after the last."""
        if self.starts_at is None or self.status == "finished":
            return None
        if any(deal.contest and deal.status != "finished" for deal in self.deals):
            return None
        return self.contests[-1].closes_at + BREAK if self.contests else self.starts_at

    def current_deals(self, most: int | None) -> tuple[MatchDeal, ...]:
        """From the one before the first that is unfinished, or else the last ones."""
        if most is None:
            return self.deals
        ahead = next((at for at, deal in enumerate(self.deals) if deal.status != "finished"), len(self.deals))
        start = max(0, min(ahead - 1, len(self.deals) - most))
        return self.deals[start : start + most]

    def deal(self, number: int) -> MatchDeal:
        for deal in self.deals:
            if deal.number == number:
                return deal
        raise NotFoundError(Message("This match has no such deal."))

    def contest_id(self, number: int) -> str:
        return self.id if self.first_win else f"{self.id}/{number}"

    def require_host(self, player_id: str) -> None:
        if player_id != self.host_id or self.run_by == "server":
            raise ForbiddenError("not_host", Message("Only the host can do that."))


class Ordering(Protocol):
    """What puts a match's games in order."""

    @property
    def ranked_by(self) -> Order: ...

    @property
    def time_breaks_ties(self) -> bool: ...


class Attempt(NamedTuple):
    """How far one player has come on one deal."""

    game_id: str | None
    status: Status
    cards: int
    moves: int
    score: int
    elapsed_ms: int | None
    """None while the game is being played."""
    face_down: int | None = None

    def order(self, match: Ordering) -> tuple[int, int]:
        """Less is better, and equal is a tie. As a rule only winners are told apart, so giving up gains nothing."""
        if self.status != "won" and not match.time_breaks_ties:
            return -self.cards, 0
        time = sys.maxsize if self.elapsed_ms is None else self.elapsed_ms
        return -self.cards, {"time": time, "moves": self.moves, "score": -self.score}[match.ranked_by]
