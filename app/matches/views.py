"""What anyone with a match's id may see: progress, and never a card."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from itertools import islice

from app.clock import optional_rfc3339, rfc3339
from app.db.transaction import Transaction
from app.games.queries import count_games
from app.matches.queries import read_attempts, read_match
from app.matches.roster import Roster, read_rosters
from app.matches.rows import Attempt, Match, MatchDeal
from app.matches.schemas import MatchSummary, RaceView
from app.matches.standings import places
from app.players.schemas import PlayerBadge
from app.rulebook.encoding import decode_rules
from app.schemas import Json

OwnAttempts = Mapping[str, Attempt]
"""The viewer's, by contest."""

_NOT_PLAYING = {"status": None, "cards": 0, "moves": 0, "elapsed_ms": None, "rank": None}


@dataclass(frozen=True)
class MatchSnapshot:
    """A match at one moment. Two are equal unless something that a player sees has changed.

    Hundreds of streams share one, so what they have in common is built once, as plain data.
    """

    match: Match
    roster: Roster
    attempts: Mapping[str, Attempt]
    """By player, on the latest live deal."""
    games: int
    """How many have been begun, in an own-time match."""

    @cached_property
    def _summary(self) -> Json:
        match = self.match
        shown = {name: getattr(match, name) for name in MatchSummary.model_fields if hasattr(match, name)}
        return shown | {"by": match.ranked_by, "size": len(self.roster.seated), "created_at": rfc3339(match.created_at)}

    @cached_property
    def _deals(self) -> list[Json]:
        return [_deal_view(self.match, deal) for deal in self.match.deals]

    @cached_property
    def _players(self) -> dict[str, Json]:
        """By rank, and then as they joined."""
        seated = self.roster.seated
        ranked = places({key: self.attempts[key].order(self.match) for key in seated if key in self.attempts})
        rows = {key: _progress(self.attempts[key]) | {"rank": place.rank} for key, place in ranked.items()}
        rows |= {player_id: _NOT_PLAYING for player_id in seated if player_id not in rows}
        return {key: {"player": PlayerBadge.of(seated[key]), **row} for key, row in rows.items()}

    @property
    def own_attempts_key(self) -> tuple[int, ...]:
        """While this stays the same, so do a viewer's attempts, but for the one that `attempts` holds."""
        if self.match.pace == "live":
            return tuple(deal.number for deal in self.match.deals if deal.status != "waiting")
        return self.games, *(contest.finishers for contest in self.match.contests)

    def summary(self, viewer_id: str | None, own: OwnAttempts) -> Json:
        """A `schemas.MatchSummary`."""
        if (latest := self.match.latest_live_contest) and viewer_id and viewer_id in self.attempts:
            own = {**own, latest.id: self.attempts[viewer_id]}
        seated, deals, to_play = viewer_id in self.roster.seated, [], 0
        for deal, shown in zip(self.match.deals, self._deals, strict=True):
            attempt = own.get(deal.contest.id) if deal.contest and deal.status != "waiting" else None
            deals.append(shown | {"game_id": attempt and attempt.game_id, "game_status": attempt and attempt.status})
            can_play = attempt.status == "playing" if attempt else seated and self.match.pace == "own_time"
            to_play += can_play and deal.status == "running"
        return self._summary | {
            "seated": seated,
            "seat": self.roster.state_of(viewer_id),
            "to_play": to_play,
            "deals": deals,
        }

    def view(self, viewer_id: str | None, own: OwnAttempts, most_players: int | None = None) -> Json:
        """A `schemas.MatchView`."""
        labels, rows = self.roster.labels(), self._players
        players = [rows[key] | {"label": labels[key]} for key in islice(rows, most_players)]
        me = rows[viewer_id] | {"label": labels[viewer_id]} if viewer_id in rows else None
        return self.summary(viewer_id, own) | {"players": players, "me": me}

    def race_view(self, viewer_id: str | None) -> RaceView:
        """The match as `/races` shows it, where ranks are never shared."""
        match = self.view(viewer_id, {})
        [deal] = match["deals"]
        ranked = replace(self, match=self.match._replace(time_breaks_ties=True))._players
        racers = {key: row | {"rank": row["rank"] and rank} for rank, (key, row) in enumerate(ranked.items(), 1)}
        own_names = {
            "starts_at": deal["opens_at"],
            "ends_at": deal["closes_at"],
            "racers": [racers[key] for key in (racers if match["status"] == "finished" else self.roster.seated)],
            "winner_id": next((key for key, row in racers.items() if row["status"] == "won"), None),
        }
        return RaceView.model_validate(deal | match | own_names)


def _progress(attempt: Attempt) -> Json:
    return {name: getattr(attempt, name) for name in ("status", "cards", "moves", "elapsed_ms")}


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
        "finishers": contest.finishers if contest else 0,
    }


def take_snapshots(tx: Transaction, matches: Collection[Match]) -> dict[str, MatchSnapshot]:
    rosters = read_rosters(tx, [match.id for match in matches])
    latest = {contest.id: match.id for match in matches if (contest := match.latest_live_contest)}
    attempts: dict[str, dict[str, Attempt]] = {match.id: {} for match in matches}
    for (contest_id, player_id), attempt in read_attempts(tx, latest).items():
        attempts[latest[contest_id]][player_id] = attempt
    begun = count_games(tx, [contest.id for match in matches if match.pace != "live" for contest in match.contests])
    return {
        match.id: MatchSnapshot(
            match,
            rosters[match.id],
            attempts[match.id],
            sum(begun[contest.id] for contest in match.contests),
        )
        for match in matches
    }


def take_snapshot(tx: Transaction, match_id: str) -> MatchSnapshot:
    return take_snapshots(tx, [read_match(tx, match_id)])[match_id]


def read_own_attempts(tx: Transaction, matches: Collection[Match], viewer_id: str | None) -> OwnAttempts:
    contest_ids = [contest.id for match in matches for contest in match.contests]
    found = read_attempts(tx, contest_ids, viewer_id) if viewer_id else {}
    return {contest_id: attempt for (contest_id, _), attempt in found.items()}


def summaries(tx: Transaction, matches: Collection[Match], viewer_id: str) -> list[Json]:
    own = read_own_attempts(tx, matches, viewer_id)
    return [snapshot.summary(viewer_id, own) for snapshot in take_snapshots(tx, matches).values()]
