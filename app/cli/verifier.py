"""Checking a server's closed daily from outside, with nothing but its public API and the engine.

The commitment and the order of a board are stated again here on purpose: a check that shared the
server's code for them would share its mistakes.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from hashlib import sha256
from itertools import pairwise
from typing import Any, NamedTuple

from klondike_client import Client, Daily, Player, RankedGame
from klondike_engine.errors import EngineError, quoted
from klondike_engine.rules.game import Game
from klondike_engine.rules.notation import parse_move
from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.seeds import shuffled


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


def check_daily(client: Client, daily: Daily, seed: str) -> Findings:
    date, preset = daily["date"], daily["rules"]
    differences = []
    if sha256(f"{date}:{preset}:{seed}".encode()).hexdigest() != daily["commitment"]:
        differences.append("The seed does not match the commitment.")
    rules = parse_rules(preset)
    deal = Game.start(rules, shuffled(rules.layout.pack.cards, seed))
    open_for = datetime.fromisoformat(daily["closes_at"]) - datetime.fromisoformat(daily["opens_at"])

    outcomes, games = [], 0
    for ranked in client.ranked_games(date, preset):
        games += 1
        try:
            outcomes.append(replay(deal, ranked, open_for))
        except ValueError as error:
            differences.append(f"{who(ranked['player'])}: {error}")
    for league, is_bot in (("people", False), ("bots", True)):
        theirs = [outcome for outcome in outcomes if outcome.player["bot"] == is_bot]
        for by in MEASURES:
            board = client.leaderboard(date, preset, by=by, league=league)
            differences += (
                f"The board of {league} by {by}: {found}" for found in compare(board, _rows(_ranked(theirs, by)))
            )
    return Findings(games, differences)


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


def _ranked(outcomes: list[Outcome], by: str) -> list[Outcome]:
    measure = MEASURES[by]
    return sorted(outcomes, key=lambda one: (-one.cards, measure(one), one.elapsed_ms, one.finish_number))


def _rows(outcomes: list[Outcome]) -> list[dict[str, Any]]:
    return [outcome._asdict() | {"rank": rank} for rank, outcome in enumerate(outcomes, 1)]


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
