"""When a player was last here, and who has not been for long."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, func, select, update

from app.clock import DAY, date_of, midnight
from app.db.database import Database
from app.db.transaction import Transaction
from app.players.queries import IS_PERSON, PLAYERS, Player
from app.players.tables import players, tokens

DAYS_TO_COME_BACK = 30
"""Releases before 0.3.0 noted no visits. Whoever only reads the boards has this long after the upgrade to be seen."""


class Unseen(NamedTuple):
    total: int
    first: list[tuple[int, Player]]
    """Each with the time of their last sign of life."""
    in_doubt: int
    """How many more are left out, since they may have come when visits were not noted."""


def note_visit(database: Database, player: Player) -> None:
    """Once a day. Nobody waits for it, and if it fails their next request tries again."""
    if max(player.created_at, player.seen_at or 0) < midnight(date_of(database.clock())):
        noting = database.write_batched(_note_visits, player.id)
        noting.add_done_callback(lambda done: done.exception())


def _note_visits(tx: Transaction, player_ids: list[str]) -> list[None]:
    tx.execute(update(players).where(players.c.id.in_(player_ids)).values(seen_at=midnight(date_of(tx.now))))
    return [None] * len(player_ids)


def unseen_since(
    tx: Transaction,
    since: int,
    signs: Sequence[Callable[[ColumnElement[str]], Select[Any]]],
    limit: int | None,
    only_id: str | None,
) -> Unseen:
    """Those who have given no sign of life, but for moderators. Each of `signs` selects a player's last of one kind."""
    signed_in = select(func.max(tokens.c.created_at)).where(tokens.c.player_id == players.c.id)
    times = [func.coalesce(last.scalar_subquery(), 0) for last in (signed_in, *(sign(players.c.id) for sign in signs))]
    greatest = func.max if tx.dialect.name == "sqlite" else func.greatest
    last = greatest(players.c.created_at, func.coalesce(players.c.seen_at, 0), *times)
    unseen = [IS_PERSON, ~players.c.moderator, last < since, *([] if only_id is None else [players.c.id == only_id])]
    in_doubt = func.coalesce(players.c.upgraded_at, 0) > max(since, tx.now - DAYS_TO_COME_BACK * DAY)
    counts = select(func.count().filter(~in_doubt), func.count().filter(in_doubt)).select_from(players)
    total, doubtful = tx.execute(counts.where(*unseen)).one()
    query = PLAYERS.add_columns(last.label("last")).where(*unseen, ~in_doubt).order_by("last", players.c.id)
    return Unseen(total, tx.all(lambda last, **player: (last, Player(**player)), query.limit(limit)), doubtful)
