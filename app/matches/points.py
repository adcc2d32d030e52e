"""Places and points on one deal. A long league's are kept, since only its open deals change."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Hashable, Mapping
from typing import NamedTuple, TypeVar

from sqlalchemy import select

from app.contests.queries import listed_figures, unlisted_in
from app.contests.rows import Result
from app.db.transaction import Transaction
from app.matches.queries import attempt_of, of_player, read_match
from app.matches.roster import seat_numbers
from app.matches.rows import Attempt, Match
from app.matches.tables import matches

Key = TypeVar("Key", int, tuple[int, int])

NO_RESULT = b"\xff"
_DEALS_KEPT = 5000  # some 3 MB, if all have 500 seats


class Place(NamedTuple):
    rank: int
    points: int


def places(orders: Mapping[str, Key]) -> dict[str, Place]:
    """Best first. Points are 100 x (1 + those beaten + half of the others tied) / all, rounded half up."""
    in_order, size, by_order = sorted(orders.values()), len(orders), {}
    for order in set(in_order):
        ahead, not_behind = bisect_left(in_order, order), bisect_right(in_order, order)
        halves = 2 + 2 * (size - not_behind) + (not_behind - ahead - 1)
        by_order[order] = Place(ahead + 1, (100 * halves + size) // (2 * size))
    return {player_id: by_order[orders[player_id]] for player_id in sorted(orders, key=orders.__getitem__)}


def places_on_deal(tx: Transaction, match: Match, contest_id: str) -> dict[str, Place]:
    orders = {
        player_id: Attempt(None, "won" if won else "resigned", cards, moves, score, elapsed_ms).order(match)
        for player_id, won, cards, moves, score, elapsed_ms in listed_figures(tx, contest_id)
    }
    return places(orders)


def orders_in_matches(
    tx: Transaction, player_id: str, meetings: list[tuple[Result, Result]]
) -> list[tuple[tuple[int, int], ...]]:
    """Each pair's `Attempt.order`, on deals of this player's matches. A contest's id begins with its match's."""
    theirs = select(*matches.c["id", "ranked_by", "time_breaks_ties"]).where(of_player(player_id, even_if_left=True))
    terms = {row.id: row for row in tx.execute(theirs)} if meetings else {}
    return [tuple(attempt_of(each).order(terms[each.contest_id.split("/")[0]]) for each in pair) for pair in meetings]


class _KeptPoints(dict[Hashable, bytes]):
    """Each deal's points, a byte for each seat number, under a key that holds all that can change them.

    The least lately used come first. Only the thread for long work uses it, so it needs no lock.
    """


def _keys(tx: Transaction, match: Match) -> dict[str, Hashable]:
    """By contest. A match's result is never changed or deleted: it is only added, or taken off the board."""
    played = [contest for contest in match.contests if contest.finishers]
    unlisted = unlisted_in(tx, [contest.id for contest in played])
    return {contest.id: (contest.id, contest.finishers, unlisted.get(contest.id)) for contest in played}


def points_by_seat(tx: Transaction, match: Match, among: Collection[str] | None = None) -> dict[str, bytes]:
    """For each contest that has results. The match must have been read in this transaction."""
    kept, found = tx.caches[_KeptPoints], {}
    numbers = seat_numbers(tx, match.id)
    for contest_id, key in _keys(tx, match).items():
        if among is not None and contest_id not in among:
            continue
        if (points := kept.pop(key, None)) is None:
            by_seat = {numbers[each]: place.points for each, place in places_on_deal(tx, match, contest_id).items()}
            points = bytes(by_seat.get(number, NO_RESULT[0]) for number in range(max(by_seat, default=0) + 1))
        kept[key] = found[contest_id] = points
    while len(kept) > _DEALS_KEPT:
        del kept[next(iter(kept))]
    return found


def uncounted_contests(tx: Transaction, match_id: str) -> tuple[str, ...]:
    kept, match = tx.caches[_KeptPoints], read_match(tx, match_id)
    return tuple(contest_id for contest_id, key in _keys(tx, match).items() if key not in kept)


def count_points(tx: Transaction, match_id: str, contest_ids: tuple[str, ...]) -> None:
    points_by_seat(tx, read_match(tx, match_id), contest_ids)
