"""A game as the database holds it."""

from typing import Literal, NamedTuple

from app.clock import DAY, SECOND
from app.contests.embargo import refuse_before
from app.errors import ConflictError
from klondike_engine.messages import Message
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import Move

Status = Literal["playing", "won", "resigned", "expired"]
Origin = Literal[
    "random", "winnable", "chosen", "retry", "offline", "daily", "race", "match", "challenge", "puzzle", "lesson"
]

PRACTICE: tuple[Origin, ...] = ("puzzle", "lesson")
"""The origins of games that are no part of a player's record."""

IDLE_LIFETIME = 7 * DAY
RELOAD_GRACE = 15 * SECOND


class GameRow(NamedTuple):
    """A row of `games`. The cards follow from `rules`, `deck` and the log."""

    id: str
    player_id: str
    rules: str
    deck: str
    setup: str | None
    seed: str | None
    seed_is_secret: bool
    dealt_before: bool
    origin: Origin
    contest: str | None
    daily: str | None
    status: Status
    version: int
    opening_moves: int
    cards: int
    face_down: int | None
    hints: int
    was_paused: bool
    clock_ms: int
    clock_since: int | None
    created_at: int
    active_at: int
    finished_at: int | None
    opens_at: int | None
    deadline: int | None
    embargo_until: int | None
    """Read from the contests on its deck."""

    @property
    def setup_moves(self) -> list[Move]:
        return (self.setup or "").split()

    @property
    def is_further_try(self) -> bool:
        """Whether it is an unranked game of a daily, begun before the close."""
        return self.daily is not None and self.embargo_until is not None

    @property
    def may_set_best(self) -> bool:
        """As `totals.MAY_SET_BEST`."""
        return not (self.opening_moves or self.origin == "offline" or self.dealt_before)

    def reached(self, game: Game, active_at: int) -> "GameRow":
        """With the progress of its cards."""
        cards, face_down = game.position.cards_home, game.position.face_down
        return self._replace(version=game.version, cards=cards, face_down=face_down, active_at=active_at)

    def elapsed_ms(self, now: int) -> int:
        if self.clock_since is None:
            return self.clock_ms
        # The last move may have gone to a server whose clock is ahead of this one's. Time never runs back.
        return self.clock_ms + max(now, self.active_at) - self.clock_since

    @property
    def clock_started(self) -> bool:
        return self.clock_since is not None or self.clock_ms > 0 or self.version > self.opening_moves or self.was_paused

    def paused(self, now: int, *, grace: bool) -> "GameRow":
        """With `grace`, it counts as a pause only if it lasts: see `resumed`."""
        if not self.clock_started or (grace and self.clock_since is None):
            return self
        return self._replace(
            clock_ms=self.elapsed_ms(now), clock_since=None, was_paused=self.was_paused or not grace, active_at=now
        )

    def resumed(self, now: int) -> "GameRow":
        """For a stopped clock. A gap as short as a page's reload counts as play, and not as a pause."""
        if self.clock_started and not self.was_paused and now - self.active_at <= RELOAD_GRACE:
            return self._replace(clock_since=self.active_at, active_at=now)
        return self._replace(clock_since=now, active_at=now, was_paused=self.clock_started)

    @property
    def expires_at(self) -> int:
        return self.active_at + IDLE_LIFETIME if self.deadline is None else self.deadline

    def is_overdue(self, now: int) -> bool:
        return self.status == "playing" and now >= self.expires_at

    def is_dealt(self, now: int) -> bool:
        return self.opens_at is None or now >= self.opens_at


class LoggedMove(NamedTuple):
    number: int
    move: Move
    elapsed_ms: int


class StoredGame(NamedTuple):
    """A row and its cards, as of the instant `now`."""

    row: GameRow
    game: Game
    now: int

    @property
    def embargo_until(self) -> int | None:
        """A challenge's deck is no secret, so only its own games are embargoed, each while it is played."""
        row = self.row
        return row.deadline if row.origin == "challenge" and row.status == "playing" else row.embargo_until

    @property
    def is_embargoed(self) -> bool:
        return (until := self.embargo_until) is not None and self.now < until

    def refuse_if_embargoed(self) -> None:
        refuse_before(self.embargo_until, self.now)

    def require_revealed(self) -> "StoredGame":
        """For whatever shows the deck."""
        self.refuse_if_embargoed()
        if self.row.status == "playing":
            message = Message("This would show unseen cards. Finish the game or give it up first.")
            raise ConflictError("game_not_over", message)
        return self
