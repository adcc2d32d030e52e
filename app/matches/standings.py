"""Points: on one deal, and over a match."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from app.boards.window import Reader, window_on
from app.clock import rfc3339
from app.contests.queries import histogram_of, results_in
from app.contests.rows import Result
from app.db.transaction import Transaction
from app.matches.queries import attempt_of
from app.matches.roster import Roster, read_roster
from app.matches.rows import Match
from app.schemas import Json

Key = TypeVar("Key", int, tuple[int, int])


class Place(NamedTuple):
    rank: int
    points: int


def places(orders: Mapping[str, Key]) -> dict[str, Place]:
    """Best first. Points are 100 x (1 + those beaten + half of the others tied) / all, rounded half up."""
    in_order, size, found = sorted(orders.values()), len(orders), {}
    for player_id in sorted(orders, key=orders.__getitem__):
        ahead, not_behind = bisect_left(in_order, orders[player_id]), bisect_right(in_order, orders[player_id])
        halves = 2 + 2 * (size - not_behind) + (not_behind - ahead - 1)
        found[player_id] = Place(ahead + 1, (100 * halves + size) // (2 * size))
    return found


def _listed_results(tx: Transaction, contest_ids: list[str]) -> defaultdict[str, dict[str, Result]]:
    by_contest: defaultdict[str, dict[str, Result]] = defaultdict(dict)
    for result in results_in(tx, contest_ids):
        if result.league is not None:
            by_contest[result.contest_id][result.player_id] = result
    return by_contest


def _places_on_deal(match: Match, results: Mapping[str, Result]) -> dict[str, Place]:
    return places({player_id: attempt_of(result).order(match) for player_id, result in results.items()})


class Scoreboard(NamedTuple):
    """A deal's whole board or the whole standings, which all who ask at one time share."""

    roster: Roster
    placed: dict[str, Place]
    figures: dict[str, Json]
    more: Json

    def shown_to(self, reader: Reader) -> Json:
        window = window_on({player_id: place.rank for player_id, place in self.placed.items()}, reader)
        labels = self.roster.labels()
        figures = {player_id: self.figures[player_id] | {"label": labels[player_id]} for player_id in window.player_ids}
        return window.fields({key: self.roster.seats[key].player for key in figures}, figures) | self.more


def read_deal_board(tx: Transaction, match: Match, number: int) -> Scoreboard:
    contest_id = match.contest_id(match.deal(number).number)
    results = _listed_results(tx, [contest_id])[contest_id]
    placed, figures = _places_on_deal(match, results), {}
    for player_id, result in results.items():
        marks = match.maker_marks.split() if result.finish_number == 1 else []
        shown = {"finished_at": rfc3339(result.finished_at), "marks": marks, "points": placed[player_id].points}
        figures[player_id] = result._asdict() | shown
    histogram = histogram_of(Counter(at for result in results.values() for at in result.bins()))
    return Scoreboard(read_roster(tx, match.id), placed, figures, {"histogram": histogram})


def read_standings(tx: Transaction, match: Match) -> Scoreboard:
    """An open deal counts as it stands. Someone who has left is listed if they have a result."""
    results, roster = _listed_results(tx, [contest.id for contest in match.contests]), read_roster(tx, match.id)
    by_deal = [_places_on_deal(match, results[match.contest_id(deal.number)]) for deal in match.deals]
    figures: dict[str, Json] = {}
    for player_id, seat in roster.seats.items():
        points = [placed[player_id].points if player_id in placed else None for placed in by_deal]
        scored = sorted((each for each in points if each is not None), reverse=True)
        seated = player_id in roster.seated
        if scored or (seated and not seat.player.banned):
            figures[player_id] = {"seated": seated, "points": sum(scored[: match.best]), "deals": points}
    return Scoreboard(roster, places({player_id: -row["points"] for player_id, row in figures.items()}), figures, {})
