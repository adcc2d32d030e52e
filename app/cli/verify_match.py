"""Checking a match's closed deals and its standings from outside, as `verify_daily` checks a daily."""

from datetime import datetime, timedelta
from fractions import Fraction
from hashlib import sha256
from math import floor
from typing import Any

from app.cli.verifier import MEASURES, Findings, Outcome, compare, replay, who
from klondike_client import Client, Match, MatchDeal, RankedGame
from klondike_engine.errors import EngineError
from klondike_engine.formats.reader import read_deal
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.seeds import shuffled


def check_match(client: Client, match: Match) -> Findings:
    """The points of a deal that is still open are taken as given."""
    games, points = 0, {}
    differences: list[str] = []
    for index, deal in enumerate(match["deals"]):
        if deal["status"] == "finished":
            ranked = list(client.match_games(match, deal["number"]))
            rows, found = _check_deal(client, match, deal, ranked)
            games, points[index] = games + len(ranked), {row["player"]["id"]: row["points"] for row in rows}
            differences += (f"Deal {deal['number']}: {difference}" for difference in found)
    standings = list(client.match_standings(match))
    totals: list[dict[str, Any]] = []
    for row in standings:
        deals = [
            points[at].get(row["player"]["id"]) if at in points else shown for at, shown in enumerate(row["deals"])
        ]
        best = sorted(filter(None, deals), reverse=True)[: match["best"]]
        totals.append({"player": row["player"], "deals": deals, "points": sum(best)})
    ranks = [total | {"rank": 1 + sum(other["points"] > total["points"] for other in totals)} for total in totals]
    differences += (f"The standings: {difference}" for difference in compare(standings, ranks))
    if missing := {player for scored in points.values() for player in scored} - {
        row["player"]["id"] for row in standings
    }:
        differences.append(f"The standings leave out {len(missing)} who have results.")
    return Findings(games, differences)


def _check_deal(
    client: Client, match: Match, deal: MatchDeal, ranked: list[RankedGame]
) -> tuple[list[dict[str, Any]], list[str]]:
    differences, board = [], list(client.match_leaderboard(match, deal["number"]))
    is_challenge = match["kind"] == "challenge"
    if (
        not is_challenge
        and sha256(f"{match['id']}:{deal['number']}:{deal['seed']}".encode()).hexdigest() != deal["commitment"]
    ):
        differences.append("The seed does not match the commitment.")
    # A deleted player's moves are gone, so their row is taken as given.
    outcomes = [
        Outcome(row["player"], 0, row["won"], row["cards"], row["score"], row["moves"], row["undos"], row["elapsed_ms"])
        for row in board
        if row["player"].get("deleted")
    ]
    open_for = datetime.fromisoformat(deal["closes_at"] or "") - datetime.fromisoformat(deal["opens_at"] or "")
    start = None
    for game in ranked:
        start = start or _start(client, match, deal, game)
        was_played_before = is_challenge and game["finish_number"] == 1
        try:
            outcomes.append(replay(start, game, timedelta.max if was_played_before else open_for))
        except EngineError as error:
            differences.append(f"{who(game['player'])}: {error}")
    rows = _scored(match, outcomes)
    return rows, [*differences, *compare(board, rows)]


def _start(client: Client, match: Match, deal: MatchDeal, any_game: RankedGame) -> Game:
    """A challenge has no seed: every game must then fit the deck of the first."""
    rules = parse_rules(deal["rules"])
    if deal["seed"] is not None:
        return Game.start(rules, shuffled(rules.layout.pack.cards, deal["seed"]))
    path = f"/matches/{match['id']}/deals/{deal['number']}/games/{any_game['player']['id']}"
    return read_deal(client.request("GET", path)["deck"], rules)


def _scored(match: Match, outcomes: list[Outcome]) -> list[dict[str, Any]]:
    measure = MEASURES[match["by"]]
    orders = [(-one.cards, measure(one) if one.won or match["kind"] == "race" else 0) for one in outcomes]
    rows = []
    for outcome, order in zip(outcomes, orders, strict=True):
        ahead, tied = sum(other < order for other in orders), orders.count(order) - 1
        share = (len(orders) - ahead - Fraction(tied, 2)) / len(orders)
        rows.append(outcome._asdict() | {"rank": ahead + 1, "points": floor(100 * share + Fraction(1, 2))})
    return rows
