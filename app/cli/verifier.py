"""Checking a server's closed daily, or a match, from outside, with nothing but its public API and the engine.

The commitment and the order of a board are stated again here on purpose: a check that shared the
server's code for them would share its mistakes.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from fractions import Fraction
from functools import partial
from hashlib import sha256
from itertools import pairwise
from math import floor
from typing import Any, NamedTuple

from klondike_client import Client, Daily, Match, MatchDeal, Player, RankedGame
from klondike_engine.errors import EngineError, quoted
from klondike_engine.formats.reader import read_deal
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import parse_move
from klondike_engine.rules.presets import parse_rules


class Outcome(NamedTuple):
    """What a ranked game's log comes to."""

    player: Player
    finish_number: int
    won: bool
    cards: int
    score: int
    moves: int
    undos: int
    elapsed_ms: int


class Findings(NamedTuple):
    games: int
    differences: list[str]


MEASURES: dict[str, Callable[[Outcome], int]] = {
    "score": lambda outcome: -outcome.score,
    "time": lambda outcome: outcome.elapsed_ms,
    "moves": lambda outcome: outcome.moves,
}


def check_daily(client: Client, daily: Daily, seed: str, no_undo: bool = True) -> Findings:
    """A server without `no_undo` boards must answer that filter with the whole board."""
    date, preset = daily["date"], daily["rules"]
    ranked = list(client.ranked_games(date, preset))
    outcomes, unsound = _replay_all(Game.from_seed(parse_rules(preset), seed), ranked, daily)
    differences = [*_check_commitment(f"{date}:{preset}:{seed}", daily), *unsound]
    for league, is_bot in (("people", False), ("bots", True)):
        theirs = [outcome for outcome in outcomes if outcome.player["bot"] == is_bot]
        clean = [outcome for outcome in theirs if not (no_undo and outcome.undos)]
        for by in MEASURES:
            title = f"The board of {league} by {by}"
            board = partial(client.leaderboard, date, preset, by=by, league=league)
            differences += (f"{title}: {found}" for found in compare(board(), _ranked(theirs, by)))
            differences += (f"{title}, no undo: {found}" for found in compare(board(undos="none"), _ranked(clean, by)))
    return Findings(len(ranked), differences)


def check_match(client: Client, match: Match, no_undo: bool = True) -> Findings:
    """The points of a deal that is still open are taken as given."""
    games, points = 0, {}
    differences: list[str] = []
    for index, deal in enumerate(match["deals"]):
        if deal["status"] == "finished":
            ranked = list(client.match_games(match, deal["number"]))
            rows, found = _check_deal(client, match, deal, ranked, no_undo)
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
    if missing := set().union(*points.values()) - {row["player"]["id"] for row in standings}:
        differences.append(f"The standings leave out {len(missing)} who have results.")
    return Findings(games, differences)


def _check_deal(
    client: Client, match: Match, deal: MatchDeal, ranked: list[RankedGame], no_undo: bool
) -> tuple[list[dict[str, Any]], list[str]]:
    is_challenge, board = match["kind"] == "challenge", list(client.match_leaderboard(match, deal["number"]))
    differences = [] if is_challenge else _check_commitment(f"{match['id']}:{deal['number']}:{deal['seed']}", deal)
    outcomes, unsound = (
        _replay_all(_start(client, match, deal, ranked[0]), ranked, deal, is_challenge) if ranked else ([], [])
    )
    # A deleted player's moves are gone, so their row is taken as given.
    outcomes += (
        Outcome(row["player"], 0, row["won"], row["cards"], row["score"], row["moves"], row["undos"], row["elapsed_ms"])
        for row in board
        if row["player"].get("deleted")
    )
    rows = _scored(match, outcomes)
    # With no undo the ranks are among those games, and the points stay.
    clean = [row for row in rows if not (no_undo and row["undos"])]
    clean = [row | {"rank": 1 + sum(other["rank"] < row["rank"] for other in clean)} for row in clean]
    filtered = compare(client.match_leaderboard(match, deal["number"], undos="none"), clean)
    return rows, [*differences, *unsound, *compare(board, rows), *(f"No undo: {found}" for found in filtered)]


def _start(client: Client, match: Match, deal: MatchDeal, any_game: RankedGame) -> Game:
    """A challenge has no seed: every game must then fit the deck of the first."""
    rules = parse_rules(deal["rules"])
    if deal["seed"] is not None:
        return Game.from_seed(rules, deal["seed"])
    path = f"/matches/{match['id']}/deals/{deal['number']}/games/{any_game['player']['id']}"
    return read_deal(client.request("GET", path)["deck"], rules)


def _check_commitment(text: str, deal: Daily | MatchDeal) -> list[str]:
    agrees = sha256(text.encode()).hexdigest() == deal["commitment"]
    return [] if agrees else ["The seed does not match the commitment."]


def _replay_all(
    start: Game, games: list[RankedGame], deal: Daily | MatchDeal, is_challenge: bool = False
) -> tuple[list[Outcome], list[str]]:
    """The sound games' outcomes, and what is wrong with the others. A challenge's maker played before it opened."""
    open_for = datetime.fromisoformat(deal["closes_at"] or "") - datetime.fromisoformat(deal["opens_at"] or "")
    outcomes, differences = [], []
    for game in games:
        try:
            is_makers = is_challenge and game["finish_number"] == 1
            outcomes.append(replay(start, game, timedelta.max if is_makers else open_for))
        except ValueError as error:
            differences.append(f"{who(game['player'])}: {error}")
    return outcomes, differences


def who(player: Player) -> str:
    return f"{quoted(player['name'], 40)} (id {quoted(player['id'])})"


def replay(game: Game, ranked: RankedGame, open_for: timedelta) -> Outcome:
    for number, logged in enumerate(ranked["moves"], 1):
        try:
            game = game.play(parse_move(logged["move"]))
        except EngineError as error:
            raise ValueError(f"move {number}, {quoted(logged['move'])}, is refused. {error}") from error
    if game.is_won != (ranked["status"] == "won"):
        raise ValueError(f"the game is called {quoted(ranked['status'])}, which its moves do not bear out.")
    elapsed_ms = ranked["elapsed_ms"]
    times = [
        0,
        *(logged["elapsed_ms"] for logged in ranked["moves"]),
        elapsed_ms,
        open_for // timedelta(milliseconds=1),
    ]
    if any(earlier > later for earlier, later in pairwise(times)) or (game.is_won and times[-3] != elapsed_ms):
        raise ValueError("the times of the moves do not fit the time of the game.")
    if game.is_won and elapsed_ms == 0:
        raise ValueError("the game was won in no time at all.")
    figures = game.is_won, game.position.cards_home, game.score(elapsed_ms), game.version, game.undos, elapsed_ms
    return Outcome(ranked["player"], ranked["finish_number"], *figures)


def _ranked(outcomes: list[Outcome], by: str) -> list[dict[str, Any]]:
    """A daily's board."""
    in_order = sorted(outcomes, key=lambda one: (-one.cards, MEASURES[by](one), one.elapsed_ms, one.finish_number))
    return [outcome._asdict() | {"rank": rank} for rank, outcome in enumerate(in_order, 1)]


def _scored(match: Match, outcomes: list[Outcome]) -> list[dict[str, Any]]:
    """A match's board."""
    measure = MEASURES[match["by"]]
    orders = [(-one.cards, measure(one) if one.won or match["kind"] == "race" else 0) for one in outcomes]
    rows = []
    for outcome, order in zip(outcomes, orders, strict=True):
        ahead, tied = sum(other < order for other in orders), orders.count(order) - 1
        share = (len(orders) - ahead - Fraction(tied, 2)) / len(orders)
        rows.append(outcome._asdict() | {"rank": ahead + 1, "points": floor(100 * share + Fraction(1, 2))})
    return rows


def compare(board: Iterable[Mapping[str, Any]], worked_out: list[dict[str, Any]]) -> Iterator[str]:
    """Each way in which the rows of a board differ from those that the games give."""
    expected = {row["player"]["id"]: row for row in worked_out}
    for row in board:
        replayed = expected.pop(row["player"]["id"], None)
        if replayed is None:
            yield f"{who(row['player'])} is listed with no sound game."
            continue
        for field in sorted(replayed.keys() - {"player", "finish_number"}):
            if (shown := row.get(field)) != replayed[field]:
                yield f"{who(row['player'])} has {field} {shown!r}; the replay gives {replayed[field]}."
    for missing in expected.values():
        yield f"{who(missing['player'])} is missing."
