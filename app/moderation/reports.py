"""Players' reports of each other."""

import regex
from sqlalchemy import ColumnElement, distinct, func, insert, select, tuple_, update

from app.db.dialects import take_lock
from app.db.ids import new_id
from app.db.transaction import Transaction
from app.errors import InvalidError
from app.moderation.players import get_moderated
from app.moderation.schemas import ModeratedPlayer, ReceivedReport, Report, ReportedPlayer
from app.moderation.tables import reports
from app.paging import cut_page, decode_time_cursor, newest, time_key
from app.players.queries import find_players, is_banned
from app.players.schemas import PlayerBadge
from app.schemas import Page
from klondike_engine.messages import Message

_SHOWN_IN_QUEUE = 5
_CONTROLS = regex.compile(r"(?![\n\t])[\p{Cc}\p{Cs}]")
_IS_OPEN = reports.c.closed_by.is_(None)
_AWAITS_MODERATOR = _IS_OPEN & ~is_banned(reports.c.player_id)


def file_report(tx: Transaction, reporter_id: str, player_id: str, text: str) -> Report:
    """Sending one twice files it once."""
    if not (reason := _CONTROLS.sub("", text).strip()):
        raise InvalidError("invalid_request", Message("Say what is wrong, so that a moderator can judge it."))
    report = {"player_id": get_moderated(tx, player_id).id, "reporter_id": reporter_id, "reason": reason}
    take_lock(tx, f"reports:{reporter_id}")
    same = select(reports).filter_by(**report).where(_IS_OPEN)
    if not tx.execute(same).first():
        tx.execute(insert(reports), report | {"id": new_id(), "created_at": tx.now})
    return tx.all(Report, same)[0]


def reports_made_by(tx: Transaction, reporter_id: str) -> list[Report]:
    return tx.all(Report, select(reports).filter_by(reporter_id=reporter_id).order_by(reports.c.created_at))


def close_reports(tx: Transaction, player_id: str, action_number: int, last_id: str | None) -> bool:
    """Whether any was open. Those made after `last_id` stay so, since the moderator has not seen them."""
    closing = update(reports).filter_by(player_id=player_id).where(_IS_OPEN).values(closed_by=action_number)
    if last_id is not None:
        closing = closing.where(
            reports.c.created_at <= (tx.scalar(select(reports.c.created_at).filter_by(id=last_id)) or 0)
        )
    return tx.execute(closing).rowcount > 0


def reopen_reports(tx: Transaction, player_id: str, closed_by: int | None) -> None:
    tx.execute(update(reports).filter_by(player_id=player_id, closed_by=closed_by).values(closed_by=None))


def read_reports(
    tx: Transaction, player_id: str, limit: int, cursor: str | None, *which: ColumnElement[bool]
) -> Page[ReceivedReport]:
    """Of one player, newest first."""
    query = select(reports).filter_by(player_id=player_id).where(*which)
    fetched = tx.execute(
        newest(query, (reports.c.created_at, reports.c.id), limit + 1, decode_time_cursor(cursor))
    ).all()
    rows, next_cursor = cut_page(fetched, limit, lambda row: time_key(row.created_at, row.id))
    reporters = find_players(tx, {row.reporter_id for row in rows})
    items = [
        ReceivedReport(**row._mapping, reporter=PlayerBadge.of(reporters[row.reporter_id]), closed=bool(row.closed_by))
        for row in rows
    ]
    return Page(items=items, next_cursor=next_cursor)


def read_queue(tx: Transaction, limit: int, cursor: str | None) -> Page[ReportedPlayer]:
    """Each player once, however many report them. The one reported last comes first."""
    latest = func.max(reports.c.created_at)
    query = select(reports.c.player_id, latest.label("latest"), func.count().label("reports"))
    query = query.where(_AWAITS_MODERATOR).group_by(reports.c.player_id)
    if before := decode_time_cursor(cursor):
        query = query.having(tuple_(latest, reports.c.player_id) < before)
    fetched = tx.execute(query.order_by(latest.desc(), reports.c.player_id.desc()).limit(limit + 1)).all()
    rows, next_cursor = cut_page(fetched, limit, lambda row: time_key(row.latest, row.player_id))
    players = find_players(tx, [row.player_id for row in rows])
    items = [
        ReportedPlayer(
            player=ModeratedPlayer.of(players[row.player_id]),
            count=row.reports,
            reports=read_reports(tx, row.player_id, _SHOWN_IN_QUEUE, None, _IS_OPEN).items,
        )
        for row in rows
    ]
    return Page(items=items, next_cursor=next_cursor)


def count_reported_players(tx: Transaction) -> int:
    return tx.execute(select(func.count(distinct(reports.c.player_id))).where(_AWAITS_MODERATOR)).scalar_one()
