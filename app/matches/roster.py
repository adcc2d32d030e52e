"""Who is in a match, and under what name. Every count, label and board of a match is made from its roster."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import select

from app.db.transaction import Transaction
from app.languages import Translatable, reader_language, said
from app.matches.schemas import SeatState
from app.matches.tables import seats
from app.players.names import name_key
from app.players.queries import Player, find_players
from klondike_engine.messages import Language, Message

IS_SEATED = seats.c.state == "seated"
_REMOVED = Translatable.saying(Message("Removed player"))


class Seat(NamedTuple):
    player: Player
    """With the name that they have in this match."""
    state: SeatState
    number: int
    named_at: int


@dataclass(frozen=True)
class Roster:
    seats: dict[str, Seat]
    """By player, in the order of joining."""
    _labels: dict[Language, dict[str, str]] = field(default_factory=dict, compare=False)

    @cached_property
    def seated(self) -> dict[str, Player]:
        return {key: seat.player for key, seat in self.seats.items() if seat.state == "seated"}

    def state_of(self, player_id: str | None) -> SeatState | None:
        return self.seats[player_id].state if player_id in self.seats else None

    def labels(self) -> dict[str, str]:
        """Each player's name for this reader, with a number if someone else took it first."""
        if (language := reader_language()) not in self._labels:
            labels: dict[str, str] = {}
            uses: dict[str, int] = {}
            for player_id, seat in sorted(self.seats.items(), key=lambda each: each[1].named_at):
                label = said(seat.player.name, language)
                while label and (key := name_key(label)) in uses:
                    uses[key] += 1
                    label = f"{label} ({uses[key]})"
                uses[name_key(label)], labels[player_id] = 1, label
            self._labels[language] = labels
        return self._labels[language]


def read_rosters(tx: Transaction, ids: Collection[str]) -> dict[str, Roster]:
    rows = tx.execute(select(seats).where(seats.c.match_id.in_(ids)).order_by(seats.c.number)).all()
    players = find_players(tx, {row.player_id for row in rows})
    found: defaultdict[str, dict[str, Seat]] = defaultdict(dict)
    for row in rows:
        player = players[row.player_id]
        if row.name:
            name, named_at = row.name, row.named_at
        elif row.state == "removed" and not player.deleted:
            name, named_at = _REMOVED, row.named_at
        else:
            name, named_at = player.name, max(row.named_at, player.named_at)
        found[row.match_id][player.id] = Seat(player._replace(name=name), row.state, row.number, named_at)
    return {match_id: Roster(found[match_id]) for match_id in ids}


def read_roster(tx: Transaction, match_id: str) -> Roster:
    return read_rosters(tx, [match_id])[match_id]


def seated_ids(tx: Transaction, match_id: str) -> list[str]:
    """The keys of `Roster.seated`, for a write that needs no names."""
    return list(tx.scalars(select(seats.c.player_id).filter_by(match_id=match_id).where(IS_SEATED).order_by("number")))


def seat_numbers(tx: Transaction, match_id: str) -> dict[str, int]:
    """By player. A seat that has a result keeps its number for good, even when a stand-in takes it."""
    return {row.player_id: row.number for row in tx.execute(select(seats).filter_by(match_id=match_id))}
