"""House players. A whole game is played blind beforehand, and its moves are then made on time, by any server."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, select, update

from app.clock import SECOND
from app.contests.queries import find_contests
from app.contests.rows import Contest
from app.db.dialects import insert_new
from app.db.transaction import Transaction
from app.errors import AppError
from app.games.queries import lock_attempts
from app.games.rows import LoggedMove, StoredGame
from app.games.store import end_games, play_logged
from app.matches.queries import read_attempts
from app.matches.rows import Attempt, Match
from app.matches.service import admit, begin_deal, lock_match
from app.matches.tables import house_games, matches
from app.players.service import HOUSE_PLAYERS, ensure_house_player
from klondike_engine.rules.notation import Move

_PLANNING_CLAIM = 3 * SECOND  # short, as its server may have died; a second plan does no harm
_GAMES_AT_ONCE = 20

_DUE = (
    select(house_games)
    .where(house_games.c.due_at <= bindparam("now"))
    .order_by(house_games.c.due_at)
    .limit(_GAMES_AT_ONCE)
)
_PLANNED = _DUE.where(house_games.c.plan.is_not(None))
_UNPLANNED = _DUE.filter_by(plan=None, live=bindparam("is_live"))


class HouseGame(NamedTuple):
    match_id: str
    number: int
    player_id: str
    contest_id: str
    live: bool
    plan: str | None
    due_at: int

    @property
    def is_this(self) -> ColumnElement[bool]:
        key = house_games.c
        return (key.match_id == self.match_id) & (key.number == self.number) & (key.player_id == self.player_id)


def seat_house_player(tx: Transaction, match_id: str, host_id: str | None, level: int) -> None:
    """With no `host_id`, the server asks. There is one house player of each level, so asking twice changes nothing."""
    match = lock_match(tx, match_id)
    if host_id is not None:
        match.require_host(host_id)
    player_id = ensure_house_player(tx, level)
    if admit(tx, match, player_id, by_host=True) and match.pace == "own_time":
        ahead = {deal.number: deal.contest for deal in match.deals if deal.contest and deal.status != "finished"}
        book_house_games(tx, match, ahead, [player_id])


def book_house_games(tx: Transaction, match: Match, contests: Mapping[int, Contest], players: Collection[str]) -> None:
    live = match.pace == "live"
    booked = [
        HouseGame(match.id, number, player_id, contest.id, live, None, tx.now if live else contest.opens_at)._asdict()
        for number, contest in contests.items()
        for player_id in HOUSE_PLAYERS.keys() & players
    ]
    if booked:
        tx.execute(insert_new(tx, house_games), booked)


def due_games(tx: Transaction) -> list[HouseGame]:
    return tx.all(HouseGame, _PLANNED, {"now": tx.now})


def unplanned_games(tx: Transaction, live: bool) -> list[HouseGame]:
    return tx.all(HouseGame, _UNPLANNED, {"now": tx.now, "is_live": live})


def claim_planning(tx: Transaction, booked: HouseGame) -> Contest | None:
    """The contest to plan for, unless another server is at it or it is gone."""
    unclaimed = update(house_games).where(booked.is_this).filter_by(due_at=booked.due_at, plan=None)
    if not tx.execute(unclaimed.values(due_at=tx.now + _PLANNING_CLAIM)).rowcount:
        return None
    contest = find_contests(tx, [booked.contest_id]).get(booked.contest_id)
    if contest is None:
        tx.execute(delete(house_games).where(booked.is_this))
    return contest


def store_plan(tx: Transaction, booked: HouseGame, plan: list[tuple[Move, int]]) -> None:
    """An own-time game begins only now, so that its clock does not count the planning."""
    if not booked.live:
        with suppress(AppError):  # the deal has closed, or the seat is gone: `advance` then drops the booking
            begin_deal(tx, booked.match_id, booked.number, booked.player_id)
    tx.execute(
        update(house_games).where(booked.is_this).filter_by(plan=None).values(plan=json.dumps(plan), due_at=tx.now)
    )


def advance(tx: Transaction, due: list[HouseGame]) -> None:
    """Make the moves whose time has come. A game is given up when its plan runs out, or it is beaten."""
    locked = lock_attempts(tx, [(booked.contest_id, booked.player_id) for booked in due])
    games = {(stored.row.contest, stored.row.player_id): stored for stored in locked}
    over, next_due, rivals = [], {}, _finished_rivals(tx, due)
    for booked in due:
        stored = games.get((booked.contest_id, booked.player_id))
        if stored is None:
            continue
        row = stored.row
        plan = [LoggedMove(number, *entry) for number, entry in enumerate(json.loads(booked.plan or "[]"), 1)]
        rest = plan[row.version :]
        until_ms = min(tx.now, row.expires_at - 1) - row.created_at
        made = [entry for entry in rest if entry.elapsed_ms <= until_ms]
        stored = play_logged(tx, stored, made)
        if len(made) == len(rest) and row.is_dealt(tx.now):
            over.append(stored._replace(now=stored.row.active_at))
        elif row.is_overdue(tx.now) or _is_beaten(stored, rest[len(made) :], rivals.get(booked.contest_id)):
            over.append(stored)
        else:
            next_due[booked] = min(row.created_at + (rest[len(made)].elapsed_ms if rest else 0), row.expires_at)
    end_games(tx, over)
    for booked in sorted(due):
        change = update(house_games).values(due_at=next_due[booked]) if booked in next_due else delete(house_games)
        tx.execute(change.where(booked.is_this))


class _Rivals(NamedTuple):
    games: list[Attempt]
    first_win: bool


def _finished_rivals(tx: Transaction, due: list[HouseGame]) -> dict[str, _Rivals]:
    """The people's games where only the house is still playing, and no host can end the round. By contest."""
    hostless = select(matches.c.id, matches.c.first_win).where(matches.c.run_by.in_(["players", "server"]))
    rows = tx.execute(hostless.where(matches.c.id.in_({booked.match_id for booked in due})))
    terms = {row.id: row.first_win for row in rows}
    first_win = {booked.contest_id: terms[booked.match_id] for booked in due if booked.match_id in terms}
    attempts = read_attempts(tx, first_win)
    people = {key: [begun[each] for each in begun.keys() - HOUSE_PLAYERS] for key, begun in attempts.items()}
    over = {key: games for key, games in people.items() if all(game.status != "playing" for game in games)}
    return {key: _Rivals(games, first_win[key]) for key, games in over.items()}


def _is_beaten(stored: StoredGame, rest: list[LoggedMove], rivals: _Rivals | None) -> bool:
    """Whether one of them has won the race, or all stay ahead to the end of its plan. Nobody should wait for that."""
    if rivals is None or not stored.row.is_dealt(stored.now):
        return False
    final = stored.game.play_all(entry.move for entry in rest).position.cards_home
    cards = max(final, stored.row.cards)
    is_taken = rivals.first_win and any(rival.status == "won" for rival in rivals.games)
    return is_taken or all(rival.status == "won" or rival.cards > cards for rival in rivals.games)
