"""A match's boards: that of one deal, and the totals."""

from collections import Counter
from typing import NamedTuple

from app.boards.window import Reader, window_on
from app.contests.queries import histogram_of, results_in
from app.db.transaction import Transaction
from app.matches.points import NO_RESULT, Place, places, places_on_deal, points_by_seat
from app.matches.queries import read_match
from app.matches.roster import Roster, read_roster
from app.matches.rows import Match
from app.schemas import Json

_POINTS = (*range(NO_RESULT[0]), None)


class Scoreboard(NamedTuple):
    """A deal's whole board or the whole standings, which all who ask at one time share."""

    roster: Roster
    placed: dict[str, Place]
    figures: dict[str, Json]
    more: Json

    def shown_to(self, reader: Reader) -> Json:
        window = window_on({player_id: place.rank for player_id, place in self.placed.items()}, reader)
        labels = self.roster.labels()
        figures = {
            key: self.figures[key] | {"label": labels[key], "removed": self.roster.state_of(key) == "removed"}
            for key in window.player_ids
        }
        return window.fields({key: self.roster.seats[key].player for key in figures}, figures) | self.more


def read_deal_board(tx: Transaction, match: Match, number: int, without_undo: bool) -> Scoreboard:
    """Without undo the ranks are among those games, and the points are still the ones that count."""
    contest_id = match.contest_id(match.deal(number).number)
    placed, figures = places_on_deal(tx, match, contest_id), {}
    results = [result for result in results_in(tx, [contest_id]) if result.player_id in placed]
    if without_undo:
        results = [result for result in results if not result.undos]
        among = places({result.player_id: placed[result.player_id].rank for result in results})
        placed = {player_id: placed[player_id]._replace(rank=place.rank) for player_id, place in among.items()}
    for result in results:
        marks = match.maker_marks.split() if result.finish_number == 1 else []
        figures[result.player_id] = result._asdict() | {"marks": marks, "points": placed[result.player_id].points}
    histogram = histogram_of(Counter(at for result in results for at in result.bins()))
    return Scoreboard(read_roster(tx, match.id), placed, figures, {"histogram": histogram})


def read_standings(tx: Transaction, match_id: str) -> Scoreboard:
    """An open deal counts as it stands. Someone who has no seat now is listed if they have a result."""
    match, roster = read_match(tx, match_id), read_roster(tx, match_id)
    by_contest, width = points_by_seat(tx, match), 1 + max((seat.number for seat in roster.seats.values()), default=0)
    # A row of equal width for each deal, so that a seat's points are one slice.
    rows = (by_contest.get(match.contest_id(deal.number), b"") for deal in match.deals)
    grid = b"".join(row.ljust(width, NO_RESULT) for row in rows)
    figures: dict[str, Json] = {}
    for player_id, seat in roster.seats.items():
        own = grid[seat.number :: width]
        points, scored = [_POINTS[each] for each in own], sorted(own.replace(NO_RESULT, b""), reverse=True)
        seated = player_id in roster.seated
        if scored or (seated and not seat.player.banned):
            figures[player_id] = {"seated": seated, "points": sum(scored[: match.best]), "deals": points}
    return Scoreboard(roster, places({player_id: -row["points"] for player_id, row in figures.items()}), figures, {})
