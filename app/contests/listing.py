"""Putting results on the public boards, and taking them off again."""

from collections import defaultdict

from sqlalchemy import ColumnElement, Text, case, delete, literal, select, update

from app.boards.schemas import League
from app.boards.service import BoardChanges, lock_boards
from app.boards.standings import Season, periods_of
from app.contests.queries import IS_DATED, find_contests
from app.contests.rows import ORDERS, Contest, Result
from app.contests.tables import relistings, results
from app.db.database import Database
from app.db.dialects import insert_new
from app.db.transaction import Transaction
from app.players.queries import Player, find_players
from app.rulebook.encoding import decode_rules

_AT_FIRST = 8


def league_for(player: Player | None, hidden: bool, *, dated: bool) -> League | None:
    """A deleted player leaves the public boards, but keeps a nameless row in a match."""
    if player is None or player.banned or hidden or (dated and player.deleted):
        return None
    return "bots" if player.bot else "people"


def count_result(changes: BoardChanges, contest: Contest, result: Result, times: int) -> None:
    """Add a result to its league's boards (1), or take it away (-1)."""
    if result.league is None or contest.board_date is None:
        return
    for board in result.boards():
        for by in ORDERS:
            changes.entries[board._replace(by=by).ladder, result.entry(by)] += times
        for measure, value in result.bins():
            changes.bins[board.tally, measure, value] += times
    for period in periods_of(contest.board_date).values():
        season = Season(period, decode_rules(contest.rules).preset, result.league)
        changes.add_to_standing(season, result.standing(), times)


def relist_player(tx: Transaction, player_id: str) -> bool:
    """Bring the boards in line with a ban, its end, a new bot or a deletion, beginning with the newest results.

    Returns whether some are left. They are noted in the database, for `finish_relisting`.
    """
    return _relist_some(tx, _AT_FIRST, player_id)


def relist_result(tx: Transaction, contest_id: str, player_id: str) -> None:
    """For one that has just been hidden or restored."""
    _relist(tx, player_id, 1, results.c.contest_id == contest_id)


async def finish_relisting(database: Database, player_id: str | None = None) -> None:
    """Do what `relist_player` left, for one player or for all. Any number of servers may do so at once."""
    for waiting_id in await database.read(_waiting, player_id):
        await database.write_in_steps(_relist_some, waiting_id)


def is_relisting(tx: Transaction) -> bool:
    return bool(_waiting(tx, None))


def _waiting(tx: Transaction, player_id: str | None) -> list[str]:
    everyone = select(relistings.c.player_id)
    return list(tx.scalars(everyone if player_id is None else everyone.filter_by(player_id=player_id)))


def _relist_some(tx: Transaction, size: int, player_id: str) -> bool:
    if more := _relist(tx, player_id, size) == size:
        tx.execute(insert_new(tx, relistings), {"player_id": player_id})
    else:
        tx.execute(delete(relistings).filter_by(player_id=player_id))
    return more


def _relist(tx: Transaction, player_id: str, most: int, *conditions: ColumnElement[bool]) -> int:
    """Move results that are not in the league where they now belong. Returns how many."""
    lock_boards(tx)
    player = find_players(tx, [player_id]).get(player_id)
    dated, undated = (league_for(player, hidden=False, dated=each) for each in (True, False))
    in_league = literal(dated, Text) if dated == undated else case((IS_DATED, literal(dated, Text)), else_=undated)
    is_stale = results.c.league.is_distinct_from(case((~results.c.hidden, in_league)))
    theirs = select(results).filter_by(player_id=player_id).where(is_stale, *conditions)
    stale = tx.all(Result, theirs.order_by(results.c.finished_at.desc()).limit(most))
    found, changes = find_contests(tx, [result.contest_id for result in stale]), BoardChanges()
    by_league = defaultdict(list)
    for result in stale:
        contest = found[result.contest_id]
        league = league_for(player, result.hidden, dated=contest.board_date is not None)
        count_result(changes, contest, result, -1)
        count_result(changes, contest, result._replace(league=league), 1)
        by_league[league].append(contest.id)
    changes.apply(tx)
    for league, ids in by_league.items():
        moved = update(results).filter_by(player_id=player_id).where(results.c.contest_id.in_(ids))
        tx.execute(moved.values(league=league))
    return len(stale)
