"""Final places in arenas. They are kept with the seats, so that a profile or a trophy need not count any points."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, func, select, update

from app.boards.ratings import is_established
from app.contests.listing import is_relisting
from app.contests.queries import results_in
from app.db.transaction import Transaction
from app.matches.points import places, places_on_deal
from app.matches.queries import contests_of, read_matches
from app.matches.roster import seat_numbers
from app.matches.service import change_match, lock_match
from app.matches.tables import matches, seats
from app.players.queries import find_players

PODIUM = 3
RIVALS_TO_BEAT = 3


class Podium(NamedTuple):
    match_id: str
    rank: int
    ended_at: int


def established_players(tx: Transaction, match_id: str) -> set[str]:
    """Those who moved in it, and whom nobody could have made up for the occasion."""
    moved = find_players(tx, {result.player_id for result in results_in(tx, contests_of(tx, match_id)) if result.moves})
    return {player.id for player in moved.values() if not player.bot and is_established(tx, player)}


def note_places(tx: Transaction, match_id: str, established: Collection[str]) -> None:
    """Who was established is noted only the first time, so that later events cannot make a field real, or unreal."""
    match, totals = lock_match(tx, match_id), Counter[str]()
    if is_relisting(tx):  # a ban may not have reached these boards yet
        return
    for contest in match.contests:
        totals.update({key: place.points for key, place in places_on_deal(tx, match, contest.id).items()})
    ranks = {key: place.rank for key, place in places({key: -total for key, total in totals.items()}).items()}
    rows = [
        {"player": key, "rank": ranks.get(key), "points": totals.get(key), "is_so": key in established}
        for key in seat_numbers(tx, match_id)
    ]
    seat = update(seats).filter_by(match_id=match_id, player_id=bindparam("player"))
    if rows:
        tx.execute(seat.values(established=func.coalesce(seats.c.established, bindparam("is_so"))), rows)
    change_match(tx, match_id, awaits_places=False)


def reopen_places(tx: Transaction, player_id: str, match_id: str | None = None) -> None:
    """Before a moderator takes a player's results off the boards or puts them back, in one match or in all.

    Their own place goes at once, so that nothing shows it while the places wait to be counted again.
    """
    theirs = select(seats.c.match_id).filter_by(player_id=player_id)
    which = matches.c.id.in_(theirs) if match_id is None else matches.c.id == match_id
    reopened = update(matches).where(which, matches.c.starts_at.is_not(None)).values(awaits_places=True)
    own = seats.c.match_id.in_(tx.scalars(reopened.returning(matches.c.id)).all())
    tx.execute(update(seats).filter_by(player_id=player_id).where(own).values(rank=None, points=None))


def podiums_of(tx: Transaction, player_id: str) -> list[Podium]:
    """Only in a real field. Anyone can fill an arena with guests, so it takes beating established people."""
    rival = seats.alias()
    beaten = select(func.count()).where(
        rival.c.match_id == seats.c.match_id, rival.c.established, rival.c.rank > seats.c.rank
    )
    own = select(seats.c.match_id, seats.c.rank).filter_by(player_id=player_id).where(seats.c.rank <= PODIUM)
    ranks = {row.match_id: row.rank for row in tx.execute(own.where(beaten.scalar_subquery() >= RIVALS_TO_BEAT))}
    found = read_matches(tx, ranks) if ranks else {}
    return [Podium(key, ranks[key], match.contests[-1].closes_at) for key, match in found.items()]
