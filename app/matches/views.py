"""What anyone with a match's id may see: progress, and never a card."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import islice

from app.clock import optional_rfc3339
from app.contests.queries import unlisted_in
from app.contests.rows import Contest
from app.db.transaction import Transaction
from app.games.queries import count_games
from app.matches.points import places
from app.matches.queries import attempts_of, read_attempts, read_match
from app.matches.roster import Roster, read_rosters
from app.matches.rows import Attempt, Match, MatchDeal
from app.matches.schemas import MatchSummary, RaceView
from app.players.schemas import PlayerBadge
from app.rulebook.encoding import decode_rules
from app.schemas import Json

OwnAttempts = Mapping[str, Attempt]
"""The viewer's, by contest."""

_NOT_PLAYING = {"status": None, "cards": 0, "face_down": None, "moves": 0, "elapsed_ms": None, "rank": None}


@dataclass(frozen=True)
class MatchSnapshot:
    """A match at one moment. Two are equal unless something that a player sees has changed.

    Hundreds of streams share one, so what they have in common is built once, as plain data.
    """

    match: Match
    roster: Roster
    attempts: Mapping[str, Attempt]
    """By player, on the latest live deal."""
    unlisted: Mapping[str, frozenset[str]]
    """By contest, the players whose results are kept off its board."""
    games: int
    """How many have been begun on the open deals of an own-time match."""

    @cached_property
    def _summary(self) -> Json:
        match = self.match
        shown = {name: getattr(match, name) for name in MatchSummary.model_fields if hasattr(match, name)}
        counts = {"size": len(self.roster.seated), "deal_count": len(match.deals)}
        times = {name: optional_rfc3339(getattr(match, name)) for name in ("created_at", "starts_at", "next_round_at")}
        return shown | counts | times | {"by": match.ranked_by}

    @cached_property
    def _deals(self) -> dict[int, Json]:
        return {deal.number: _deal_view(self.match, deal) | self._counts(deal) for deal in self.match.deals}

    def _counts(self, deal: MatchDeal) -> Json:
        contest, size = deal.contest, len(self.roster.seated)
        if contest is None:
            return {"finishers": 0, "entrants": size}
        finishers = contest.finishers - len(self.unlisted.get(contest.id, ()))
        # A contest counts the results that it still waits for, but in own time those of empty seats too.
        empty_seats = self.match.seats - size if self.match.pace == "own_time" else 0
        to_finish = 0 if deal.status == "finished" else (contest.seats or 0) - contest.finishers - empty_seats
        return {"finishers": finishers, "entrants": finishers + to_finish}

    def _is_hidden(self, contest: Contest | None, player_id: str | None) -> bool:
        return contest is not None and player_id in self.unlisted.get(contest.id, ())

    @cached_property
    def _players(self) -> dict[str, Json]:
        """By rank, and then as they joined."""
        seated, latest = self.roster.seated, self.match.latest_live_contest
        playing = {key: self.attempts[key] for key in seated if key in self.attempts}
        ranked = places(
            {key: each.order(self.match) for key, each in playing.items() if not self._is_hidden(latest, key)}
        )
        rows = {key: _progress(playing[key]) | {"rank": place.rank} for key, place in ranked.items()}
        for key in seated:
            rows.setdefault(key, _NOT_PLAYING | (_progress(playing[key]) if key in playing else {}))
        return rows

    def _player(self, player_id: str) -> Json:
        """The badge is made on first use, since a stream shows few of them."""
        if "player" not in (row := self._players[player_id]):
            row["player"] = PlayerBadge.of(self.roster.seated[player_id])
        return row

    @cached_property
    def own_attempts_key(self) -> tuple[object, ...]:
        """While this stays the same, so do a viewer's attempts, but for the one that `attempts` holds."""
        stages = tuple(deal.status for deal in self.match.deals)
        if self.match.pace == "live":
            return (stages.count("finished"),)  # so that a crowd reads nothing as a round opens
        return stages, self.games, sum(contest.finishers for contest in self.match.contests)

    def summary(self, viewer_id: str | None, own: OwnAttempts, most_deals: int | None = None) -> Json:
        """A `schemas.MatchSummary`."""
        if latest := self.match.latest_live_contest:
            own = {key: each for key, each in own.items() if key != latest.id}
            if viewer_id and viewer_id in self.attempts:
                own[latest.id] = self.attempts[viewer_id]
        seated, deals, to_play = viewer_id in self.roster.seated, [], 0
        for deal in self.match.current_deals(most_deals):
            attempt = own.get(deal.contest.id) if deal.contest and deal.status != "waiting" else None
            game = {"game_id": attempt and attempt.game_id, "game_status": attempt and attempt.status}
            deals.append(self._deals[deal.number] | game | {"result_hidden": self._is_hidden(deal.contest, viewer_id)})
        for contest in self.match.open_contests:
            attempt = own.get(contest.id)
            to_play += attempt.status == "playing" if attempt else seated and self.match.pace == "own_time"
        mine = {"seated": seated, "seat": self.roster.state_of(viewer_id), "to_play": to_play}
        return self._summary | mine | {"deals": deals}

    def view(
        self, viewer_id: str | None, own: OwnAttempts, most_players: int | None = None, most_deals: int | None = None
    ) -> Json:
        """A `schemas.MatchView`."""
        labels, rows = self.roster.labels(), self._players
        players = [self._player(key) | {"label": labels[key]} for key in islice(rows, most_players)]
        me = self._player(viewer_id) | {"label": labels[viewer_id]} if viewer_id and viewer_id in rows else None
        return self.summary(viewer_id, own, most_deals) | {"players": players, "me": me}

    def race_view(self, viewer_id: str | None) -> RaceView:
        """The match as `/races` shows it, where ranks are never shared."""
        match = self.view(viewer_id, {})
        [deal] = match["deals"]
        ranked = replace(self, match=self.match._replace(time_breaks_ties=True))
        rows = {key: ranked._player(key) for key in ranked._players}
        racers = {key: row | {"rank": row["rank"] and rank} for rank, (key, row) in enumerate(rows.items(), 1)}
        own_names = {
            "starts_at": deal["opens_at"],
            "ends_at": deal["closes_at"],
            "racers": [racers[key] for key in (racers if match["status"] == "finished" else self.roster.seated)],
            "winner_id": next((key for key, row in racers.items() if row["rank"] and row["status"] == "won"), None),
        }
        return RaceView.model_validate(deal | match | own_names)


def _progress(attempt: Attempt) -> Json:
    return {name: getattr(attempt, name) for name in ("status", "cards", "face_down", "moves", "elapsed_ms")}


def _deal_view(match: Match, deal: MatchDeal) -> Json:
    rules, contest = decode_rules(deal.rules), deal.contest
    seed = contest and contest.seed
    return {
        "number": deal.number,
        "status": deal.status,
        "rules": rules.fields(),
        "cards_to_win": len(rules.layout.pack.cards),
        "opens_at": optional_rfc3339(contest and contest.opens_at),
        "closes_at": optional_rfc3339(contest and contest.closes_at),
        "commitment": seed and sha256(f"{match.id}:{deal.number}:{seed}".encode()).hexdigest(),
        "seed": seed if deal.status == "finished" else None,
    }


def take_snapshots(tx: Transaction, matches: Collection[Match]) -> dict[str, MatchSnapshot]:
    rosters = read_rosters(tx, [match.id for match in matches])
    latest = {match.id: contest.id for match in matches if (contest := match.latest_live_contest)}
    attempts = read_attempts(tx, latest.values())
    unlisted = unlisted_in(tx, [contest.id for match in matches for contest in match.contests])
    begun = count_games(tx, [each.id for match in matches if match.pace != "live" for each in match.open_contests])
    return {
        match.id: MatchSnapshot(
            match,
            rosters[match.id],
            attempts[latest[match.id]] if match.id in latest else {},
            {contest.id: unlisted[contest.id] for contest in match.contests if contest.id in unlisted},
            sum(begun[contest.id] for contest in match.contests),
        )
        for match in matches
    }


def take_snapshot(tx: Transaction, match_id: str) -> MatchSnapshot:
    return take_snapshots(tx, [read_match(tx, match_id)])[match_id]


def read_own_attempts(
    tx: Transaction, matches: Collection[Match], viewer_id: str | None, most_deals: int | None = None
) -> OwnAttempts:
    shown = {deal.contest.id for match in matches for deal in match.current_deals(most_deals) if deal.contest}
    contest_ids = shown | {contest.id for match in matches for contest in match.open_contests}
    return attempts_of(tx, contest_ids, viewer_id) if viewer_id else {}


def summaries(tx: Transaction, matches: Collection[Match], viewer_id: str) -> list[Json]:
    own = read_own_attempts(tx, matches, viewer_id)
    return [snapshot.summary(viewer_id, own) for snapshot in take_snapshots(tx, matches).values()]
