"""The part of a ranking that one reply shows: a page, the caller's place, and the places around it."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from app.boards.ladder import Entry, Ladder, Ranking, ShortRanking
from app.paging import cut_page, decode_cursor
from app.players.queries import Player
from app.players.schemas import PlayerBadge
from app.schemas import Json

_NEIGHBOURS = 2


class Reader(NamedTuple):
    """Who is looking, at which page, and among whom."""

    limit: int
    cursor: str | None = None
    player_id: str | None = None
    members: tuple[str, ...] | None = None
    """None for everyone."""

    @property
    def known_ids(self) -> set[str]:
        """Whose entries `look_at` must be given."""
        return {*(self.members or ()), *filter(None, [self.player_id])}


class Window(NamedTuple):
    """Players' ids with their ranks."""

    page: dict[str, int]
    next_cursor: str | None
    total: int
    own_id: str | None
    around: dict[str, int]
    behind: int = 0
    """How many the reader is ahead of."""

    @property
    def player_ids(self) -> set[str]:
        return self.page.keys() | self.around.keys()

    def fields(self, players: Mapping[str, Player], figures: Mapping[str, Json]) -> Json:
        """The fields of a `schemas.Ranked`, given each player's figures."""

        def row(player_id: str, rank: int) -> Json:
            return figures[player_id] | {"rank": rank, "player": PlayerBadge.of(players[player_id])}

        me = percentile = None
        if self.own_id is not None:
            me = row(self.own_id, self.around[self.own_id])
            percentile = 100.0 if self.total == 1 else round(100 * self.behind / (self.total - 1), 1)
        items, around = ([row(*place) for place in places.items()] for places in (self.page, self.around))
        whole = {"next_cursor": self.next_cursor, "total": self.total}
        return whole | {"items": items, "me": me, "percentile": percentile, "around": around}


def look_at(connection: Connection, ladder: str, key_shape: bytes, reader: Reader, known: list[Entry]) -> Window:
    """`known` holds the entries of `reader.known_ids`. Members are ranked among themselves, in memory."""
    ranking: Ranking = Ladder(connection, ladder) if reader.members is None else ShortRanking(known)
    after = decode_cursor(reader.cursor, key_shape)[0] if reader.cursor else b""
    entries, next_cursor = cut_page(ranking.after(after, reader.limit + 1), reader.limit, lambda entry: entry.key)
    page = _ranks(entries, ranking.rank(entries[0].key) if after and entries else 1)
    own = next((entry for entry in known if entry.player_id == reader.player_id), None)
    if own is None:
        return Window(page, next_cursor, ranking.size(), None, {})
    above, below = ranking.before(own.key, _NEIGHBOURS), ranking.after(own.key, _NEIGHBOURS)
    around = _ranks([*above, own, *below], ranking.rank(own.key) - len(above))
    total = ranking.size()
    return Window(page, next_cursor, total, own.player_id, around, total - around[own.player_id])


def window_on(ranks: Mapping[str, int], reader: Reader) -> Window:
    """For a ranking that is in memory and in order, where ranks may be shared."""
    places, own_id = list(ranks.items()), reader.player_id
    start = int(decode_cursor(reader.cursor, rb"\d{1,6}")[0]) if reader.cursor else 0
    page, next_cursor = cut_page(places[start:], reader.limit, lambda _: b"%d" % (start + reader.limit))
    if own_id is None or own_id not in ranks:
        return Window(dict(page), next_cursor, len(ranks), None, {})
    at = list(ranks).index(own_id)
    around = dict(places[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1])
    return Window(
        dict(page), next_cursor, len(ranks), own_id, around, sum(rank > ranks[own_id] for rank in ranks.values())
    )


def _ranks(entries: list[Entry], first: int) -> dict[str, int]:
    return {entry.player_id: rank for rank, entry in enumerate(entries, first)}
