"""Rate limits. They are counted in the database, so that all server processes agree."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import NamedTuple, TypeVar

from sqlalchemy import Executable, bindparam, case, delete, insert, select, update

from app.clock import HOUR, MINUTE, SECOND
from app.db.database import Database
from app.db.dialects import upsert
from app.db.ids import new_id
from app.db.transaction import Transaction
from app.errors import OverLimitError
from app.web.tables import rate_counters as counters
from klondike_engine.messages import Message

Found = TypeVar("Found")


class Rate(NamedTuple):
    what: Message
    uses: int
    window: int
    by_address: bool = False


# Limits by address leave room for a school of 300 behind one.
SIGN_UPS = Rate(Message("Too many sign-ups from one address."), 1000, HOUR, by_address=True)
REGISTRATIONS = Rate(Message("Too many new accounts from one address."), 1000, HOUR, by_address=True)
SIGN_INS_BY_ADDRESS = Rate(Message("Too many password checks from one address."), 1000, 15 * MINUTE, by_address=True)
SIGN_INS_BY_NAME_AND_ADDRESS = Rate(
    Message("Too many sign-in attempts for one name from one address."), 10, 15 * MINUTE
)
SIGN_INS_BY_NAME = Rate(Message("Too many sign-in attempts for one name."), 50, HOUR)
SIGN_ONS = Rate(Message("Too many sign-ins from one address."), 3000, 15 * MINUTE, by_address=True)
RECOVERIES_BY_ADDRESS = Rate(Message("Too many recovery codes from one address."), 300, 15 * MINUTE, by_address=True)
RECOVERIES_BY_NAME_AND_ADDRESS = Rate(Message("Too many wrong recovery codes for one name."), 10, 15 * MINUTE)
NAMES_BY_INVITATION = Rate(Message("Too many names tried with one invitation."), 20, HOUR)
NEW_GAMES = Rate(Message("Too many new games and races by one player."), 120, MINUTE)
NEW_GAMES_BY_ADDRESS = Rate(Message("Too many new games and races from one address."), 2400, MINUTE, by_address=True)
NEW_MATCHES = Rate(Message("Too many new matches by one player."), 30, MINUTE)
CHALLENGES = Rate(Message("Too many challenges by one player."), 20, HOUR)
WRONG_CODES = Rate(Message("Too many wrong codes from one address."), 600, 10 * MINUTE, by_address=True)
WRONG_DEVICE_CODES = Rate(Message("Too many wrong sign-in codes from one address."), 300, 10 * MINUTE, by_address=True)
SOLVER_CALLS = Rate(Message("Too many solver calls by one player."), 300, MINUTE)
SOLVER_CALLS_BY_ADDRESS = Rate(Message("Too many solver calls from one address."), 3000, MINUTE, by_address=True)
REPORTS = Rate(Message("Too many reports by one player."), 30, HOUR)
REPORTS_BY_ADDRESS = Rate(Message("Too many reports from one address."), 600, HOUR, by_address=True)
DOWNLOADS = Rate(Message("Too many replays and downloads from one address."), 1200, MINUTE, by_address=True)

Use = tuple[Rate, str]
"""A rate, and who or what is being counted."""


@dataclass
class Limiter:
    """Counts what one request uses."""

    database: Database
    enabled: bool
    address: str
    times: int = 1
    """By how much the operator has raised the limits on this address."""

    async def count(self, *uses: Use) -> None:
        """Count one use against each rate, or refuse and count none."""
        if self.enabled:
            await self.database.write(_count, tuple(map(self._raised, uses)))

    async def count_new_game(self, player_id: str) -> None:
        await self.count((NEW_GAMES, player_id), (NEW_GAMES_BY_ADDRESS, self.address))

    async def count_solver_call(self, player_id: str) -> None:
        await self.count((SOLVER_CALLS, player_id), (SOLVER_CALLS_BY_ADDRESS, self.address))

    async def count_misses(self, use: Use, find: Callable[[Transaction], Found | None]) -> Found | None:
        """Count a use only if nothing is found. Past the limit a hit is refused too, or it would show among misses."""

        def try_once(tx: Transaction) -> Found | None:
            _count(tx, (self._raised(use),))
            if (found := find(tx)) is not None:
                tx.execute(update(counters).filter_by(subject=_subject(use)).values(uses=counters.c.uses - 1))
            return found

        return await (self.database.write(try_once) if self.enabled else self.database.read(find))

    def _raised(self, use: Use) -> Use:
        rate, subject = use
        return (rate._replace(uses=rate.uses * self.times), subject) if rate.by_address else use

    async def forget(self, *uses: Use) -> None:
        if self.enabled:
            await self.database.write(_forget, uses)


def _subject(use: Use) -> str:
    # Hashed, so that the table holds no address or name.
    return sha256(f"{use[0].what.key}:{use[1]}".encode()).hexdigest()[:32]


@cache
def _counting(dialect: str) -> Executable:
    """Returns no row if the limit is reached."""
    first = upsert(dialect, counters).values(subject=bindparam("who"), uses=1, resets_at=bindparam("until"))
    lapsed = counters.c.resets_at <= bindparam("now")
    return first.on_conflict_do_update(
        index_elements=[counters.c.subject],
        set_={
            "uses": case((lapsed, 1), else_=counters.c.uses + 1),
            "resets_at": case((lapsed, first.excluded.resets_at), else_=counters.c.resets_at),
        },
        where=lapsed | (counters.c.uses < bindparam("most")),
    ).returning(counters.c.uses)


def _count(tx: Transaction, uses: tuple[Use, ...]) -> None:
    now = tx.now
    for use in uses:
        rate, subject = use[0], _subject(use)
        values = {"who": subject, "now": now, "until": now + rate.window, "most": rate.uses}
        if tx.execute(_counting(tx.dialect.name), values).first() is None:
            resets_at = tx.execute(select(counters.c.resets_at).filter_by(subject=subject)).scalar_one()
            wait = math.ceil((resets_at - now) / SECOND)
            limit = {"refusal": rate.what, "uses": rate.uses, "minutes": rate.window // MINUTE, "seconds": wait}
            message = Message("{refusal} The limit is {uses} in {minutes} min. Try again in {seconds} s.", **limit)
            raise OverLimitError("rate_limited", message, wait)


def _forget(tx: Transaction, uses: tuple[Use, ...]) -> None:
    tx.execute(delete(counters).where(counters.c.subject.in_([_subject(use) for use in uses])))


def drop_lapsed_counters(tx: Transaction) -> None:
    tx.execute(delete(counters).where(counters.c.resets_at <= tx.now))


def write_and_erase(tx: Transaction, checks: list[None]) -> list[None]:
    """The health check: only a real write finds out that the disk is full, or the database read-only."""
    subject = new_id()
    tx.execute(insert(counters), {"subject": subject, "uses": 0, "resets_at": 0})
    tx.execute(delete(counters).filter_by(subject=subject))
    return checks
