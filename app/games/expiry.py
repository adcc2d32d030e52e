"""Ending the games whose time has run out."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from sqlalchemy import bindparam, select, update

from app.db.database import Database
from app.db.transaction import Transaction
from app.games.queries import load_cards, lock_rows
from app.games.store import end_games
from app.games.tables import games
from app.scheduling.single_flight import SingleFlight

_A_FEW = 50

# The latest first, so that a race's deadline does not queue behind a daily's close.
_DUE = (
    select(games.c.id)
    .where(games.c.check_at <= bindparam("now"))
    .order_by(games.c.check_at.desc())
    .limit(bindparam("limit"))
)
_OWN_DUE = _DUE.filter_by(player_id=bindparam("player_id"))
_DUE_IN = _DUE.where(games.c.contest.in_(bindparam("contest_ids")))


class _Whose(NamedTuple):
    """With neither field, everyone's."""

    player_id: str | None = None
    contest_ids: tuple[str, ...] = ()


class Expiry:
    """Each method returns once those games are ended. Callers share the work, which goes on if they stop waiting."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._sweeps: SingleFlight[_Whose, None] = SingleFlight()

    async def of_player(self, player_id: str) -> None:
        await self._catch_up(_Whose(player_id))

    async def of_contests(self, ids: Collection[str], patience_seconds: float | None = None) -> None:
        if ids:
            await self._catch_up(_Whose(contest_ids=tuple(ids)), patience_seconds)

    async def of_everyone(self, patience_seconds: float) -> None:
        await self._catch_up(_Whose(), patience_seconds)

    async def of_everyone_if_few(self) -> None:
        """A large backlog, as at a daily's close, is not for a passer-by to wait for."""
        if 0 < len(await self._database.read(_due, _A_FEW + 1, _Whose())) <= _A_FEW:
            await self._catch_up(_Whose())

    async def _catch_up(self, whose: _Whose, patience_seconds: float | None = None) -> None:
        with suppress(TimeoutError):
            while await self._database.read(_due, 1, whose):
                async with asyncio.timeout(patience_seconds):
                    await self._sweeps.run(whose, partial(self._database.write_in_steps, _expire_some, whose))


def _due(tx: Transaction, limit: int, whose: _Whose) -> list[str]:
    query = _OWN_DUE if whose.player_id else _DUE_IN if whose.contest_ids else _DUE
    return list(tx.scalars(query, {"now": tx.now, "limit": limit, **whose._asdict()}))


def _expire_some(tx: Transaction, size: int, whose: _Whose) -> bool:
    """Look at a few games that may be overdue, and say whether there may be more. One played since is put off."""
    ids = _due(tx, size, whose)
    rows = lock_rows(tx, games.c.id.in_(ids), games.c.status == "playing")
    for row in rows:
        if not row.is_overdue(tx.now):
            tx.execute(update(games).filter_by(id=row.id), {"check_at": row.expires_at})
    end_games(tx, [load_cards(tx, row, keep=False) for row in rows if row.is_overdue(tx.now)])
    return len(ids) == size
