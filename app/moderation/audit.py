"""The audit log: who did what to whom, and whether it can still be undone."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Select, func, insert, select

from app.db.dialects import take_lock
from app.db.transaction import Transaction
from app.errors import NotFoundError
from app.moderation.schemas import Action, LoggedAction, Source
from app.moderation.tables import actions, renames
from app.paging import cut_page, decode_cursor
from app.players.queries import find_players
from app.players.schemas import PlayerBadge
from app.schemas import Page
from klondike_engine.messages import Message

_PAIRS: list[tuple[Action, Action]] = [
    ("hide", "restore"),
    ("ban", "unban"),
    ("rename", "rename"),
    ("close_flag", "reopen_flag"),
    ("close_reports", "reopen_reports"),
]
OPPOSITES = dict(_PAIRS) | {second: first for first, second in _PAIRS}
"""What undoes each action. Only the operator names moderators, so that is not among them."""


class Entry(NamedTuple):
    number: int
    action: Action
    moderator_id: str | None
    player_id: str | None
    contest_id: str | None
    undoes: int | None
    source: Source = "command"


def lock(tx: Transaction) -> None:
    """The log is numbered. This is first in the lock order."""
    take_lock(tx, "moderation")


def record_next(
    tx: Transaction, action: Action, moderator_id: str | None, player_id: str | None, subject: str | None = None
) -> None:
    lock(tx)
    record(tx, Entry(next_number(tx), action, moderator_id, player_id, subject, None), None)


def next_number(tx: Transaction) -> int:
    return (tx.scalar(select(func.max(actions.c.number))) or 0) + 1


def record(tx: Transaction, entry: Entry, names: tuple[str, str] | None) -> None:
    tx.execute(
        insert(actions), entry._asdict() | {"at": tx.now, "source": "page" if entry.moderator_id else entry.source}
    )
    if names:
        both = {"old_name": names[0], "new_name": names[1]}
        tx.execute(insert(renames), {"number": entry.number, "player_id": entry.player_id, **both})


def _read(tx: Transaction, limit: int | None, *which: ColumnElement[bool]) -> list[LoggedAction]:
    query = select(actions, renames.c.old_name, renames.c.new_name).outerjoin(
        renames, renames.c.number == actions.c.number
    )
    rows = tx.execute(query.where(*which).order_by(actions.c.number.desc()).limit(limit)).all()
    found = find_players(tx, {each for row in rows for each in (row.player_id, row.moderator_id) if each})
    badges = {player.id: PlayerBadge.of(player) for player in found.values() if not player.deleted}
    subject = actions.c.player_id, actions.c.contest_id, actions.c.action
    newest = select(*subject, func.max(actions.c.number)).where(actions.c.player_id.in_(badges)).group_by(*subject)
    latest = {tuple(each[:3]): each[3] for each in tx.execute(newest)}
    logged = []
    for row in rows:
        player, opposite = badges.get(row.player_id), OPPOSITES.get(row.action)
        last = max(latest.get((row.player_id, row.contest_id, action), 0) for action in (row.action, opposite))
        stands = player is not None and row.number == last and row.new_name in (None, player.name)
        people = {"player": player, "moderator": badges.get(row.moderator_id)}
        more = {"contest": row.contest_id, "can_undo": stands and opposite is not None}
        logged.append(LoggedAction.model_validate({**row._mapping, **people, **more}))
    return logged


def get_action(tx: Transaction, number: int) -> LoggedAction:
    if not (found := _read(tx, 1, actions.c.number == number)):
        raise NotFoundError(Message("The log has no such entry."))
    return found[0]


def subjects_by_others(action: Action, moderator_ids: list[str]) -> Select[str]:
    """What any moderator but these has done this to, be it one who is deleted. The operator's commands are left out."""
    by_others = actions.c.moderator_id.is_(None) | actions.c.moderator_id.not_in(moderator_ids)
    return select(actions.c.contest_id).filter_by(action=action, source="page").where(by_others)


def actions_on(tx: Transaction, player_id: str) -> list[LoggedAction]:
    return _read(tx, None, actions.c.player_id == player_id)


def read_log(tx: Transaction, player_id: str | None, limit: int, cursor: str | None) -> Page[LoggedAction]:
    """Newest first."""
    which = [] if player_id is None else [actions.c.player_id == player_id]
    if cursor:
        which.append(actions.c.number < int(decode_cursor(cursor, rb"\d{1,9}")[0]))
    page, next_cursor = cut_page(_read(tx, limit + 1, *which), limit, lambda action: b"%d" % action.number)
    return Page(items=page, next_cursor=next_cursor)
