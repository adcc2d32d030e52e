"""Listing arenas: those to come, those in play, the archive, and one player's."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import ColumnElement, func, select

from app.db.transaction import Transaction
from app.matches.queries import is_unfinished, read_matches
from app.matches.roster import IS_SEATED
from app.matches.schemas import ArenaResult, ArenaView, Stage
from app.matches.tables import matches, seats
from app.matches.timetable import Arena, timetable
from app.paging import cut_page, decode_time_cursor, newest, time_key
from app.players.queries import find_players
from app.players.schemas import PlayerBadge
from app.schemas import Page

_NEWEST = matches.c.starts_at, matches.c.id
_MOST_WINNERS, _MOST_RESULTS = 3, 20


def read_arenas(
    tx: Transaction, status: Stage, minutes: int, viewer_id: str | None, limit: int, cursor: str | None
) -> Page[ArenaView]:
    ids, last = select(matches.c.id), decode_time_cursor(cursor)
    if status == "waiting":
        joined = _stored(tx, tx.scalars(ids.where(matches.c.starts_at > tx.now)).all())
        coming = (timetable(tx.now, minutes) | {arena.id: arena for arena in joined}).values()
        found = sorted((each for each in coming if not last or each.starts_at > last[0]), key=lambda it: it.starts_at)
    else:
        is_on = matches.c.awaits_places & is_unfinished(tx.now)
        which = ids.where(matches.c.starts_at <= tx.now, is_on if status == "running" else ~is_on)
        found = _stored(tx, tx.scalars(newest(which, _NEWEST, limit + 1, last)).all())
    page, next_cursor = cut_page(found, limit, lambda arena: time_key(arena.starts_at, arena.id))
    return Page(items=_views(tx, page, viewer_id), next_cursor=next_cursor)


def results_of(tx: Transaction, player_id: str) -> list[ArenaResult]:
    """The latest in which they have a place."""
    own = select(matches.c.id, seats.c.rank, seats.c.points).join(seats).where(seats.c.player_id == player_id)
    rows = tx.execute(newest(own.where(seats.c.rank.is_not(None)), _NEWEST, _MOST_RESULTS)).all()
    arenas = _views(tx, _stored(tx, [row.id for row in rows]), None)
    return [
        ArenaResult(**arena.model_dump(exclude={"winners", "seated"}), rank=row.rank, points=row.points)
        for arena, row in zip(arenas, rows, strict=True)
    ]


def _stored(tx: Transaction, ids: Sequence[str]) -> list[Arena]:
    found = read_matches(tx, ids) if ids else {}
    return [Arena.of(found[match_id]) for match_id in ids]


def _views(tx: Transaction, arenas: list[Arena], viewer_id: str | None) -> list[ArenaView]:
    theirs = seats.c.match_id.in_([arena.id for arena in arenas])
    tallies = func.count(seats.c.rank).label("placed"), func.count().filter(IS_SEATED).label("seated")
    counts = tx.execute(select(seats.c.match_id, *tallies).where(theirs).group_by(seats.c.match_id))
    sizes = {row.match_id: row.placed or row.seated for row in counts}
    own = set(tx.scalars(select(seats.c.match_id).where(theirs, IS_SEATED, seats.c.player_id == viewer_id)))
    winners = _winners(tx, theirs)

    def view(arena: Arena) -> ArenaView:
        plan = {"id": arena.id, "starts_at": arena.starts_at, "rules": arena.rules.fields()}
        field = {"size": sizes.get(arena.id, 0), "seated": arena.id in own}
        return ArenaView.model_validate(plan | field | {"winners": winners[arena.id][:_MOST_WINNERS]})

    return list(map(view, arenas))


def _winners(tx: Transaction, which: ColumnElement[bool]) -> defaultdict[str, list[PlayerBadge]]:
    """Under their own names, since a name in a match may be that of anyone's account."""
    rows = tx.execute(select(seats).where(which, seats.c.rank == 1).order_by(seats.c.number)).all()
    players, found = find_players(tx, {row.player_id for row in rows}) if rows else {}, defaultdict(list)
    for row in rows:
        found[row.match_id].append(PlayerBadge.of(players[row.player_id]))
    return found
