"""Listing a player's matches, or a group's."""

from sqlalchemy import select

from app.db.transaction import Transaction
from app.groups.service import get_group
from app.matches.queries import newest_matches, of_player
from app.matches.schemas import ExportedMatch
from app.matches.tables import matches, seats
from app.matches.views import summaries
from app.paging import cut_page, decode_time_cursor, time_key
from app.schemas import Json


def read_page(
    tx: Transaction, player_id: str, group_id: str | None, active: bool, limit: int, cursor: str | None
) -> Json:
    which = of_player(player_id) if group_id is None else matches.c.group_id == get_group(tx, group_id, player_id).id
    fetched = newest_matches(tx, which, active, decode_time_cursor(cursor), limit + 1)
    page, next_cursor = cut_page(fetched, limit, lambda match: time_key(match.created_at, match.id))
    return {"items": summaries(tx, page, player_id), "next_cursor": next_cursor}


def export_matches(tx: Transaction, player_id: str) -> list[ExportedMatch]:
    own_seat = (seats.c.match_id == matches.c.id) & (seats.c.player_id == player_id)
    own = (
        seats.c.name.label("own_name"),
        seats.c.state.label("seat"),
        *seats.c["named_at", "rank", "points", "established"],
    )
    query = select(matches, *own).outerjoin(seats, own_seat).where(of_player(player_id, even_if_left=True))
    exported = []
    for row in tx.execute(query.order_by(matches.c.created_at.desc())):
        is_host = row.host_id == player_id
        times = {"named_at": row.named_at or None, "host_seen_at": row.host_seen_at if is_host else None}
        exported.append(ExportedMatch.model_validate({**row._mapping, **times, "host": is_host}))
    return exported
