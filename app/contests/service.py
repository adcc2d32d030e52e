"""Opening contests, and recording how their games ended."""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, delete, insert, select, update

from app.boards.service import BoardChanges, lock_boards
from app.clock import local_date_of
from app.contests.listing import count_result, league_for, relist_player, relist_result
from app.contests.queries import IS_DATED
from app.contests.rows import Contest, Result
from app.contests.tables import contests, results
from app.db.dialects import insert_new
from app.db.transaction import Transaction
from app.players.queries import find_players

_CHANGE = update(contests).filter_by(id=bindparam("contest")).returning(contests)
_COUNT_FINISHER = _CHANGE.values(finishers=contests.c.finishers + 1)
_ADD_SEATS = _CHANGE.values(seats=contests.c.seats + bindparam("more"))


def open_contests(tx: Transaction, new: Sequence[Contest]) -> None:
    """The first of an id wins, so servers never disagree."""
    tx.execute(insert_new(tx, contests), [contest._asdict() for contest in new])


def close_contests(tx: Transaction, ids: Collection[str], at: int) -> None:
    lock_contests(tx, ids)
    tx.execute(update(contests).where(contests.c.id.in_(ids), contests.c.closes_at > at).values(closes_at=at))


def drop_contests(tx: Transaction, unopened_ids: Collection[str]) -> None:
    tx.execute(delete(contests).where(contests.c.id.in_(unopened_ids)))


def lock_contests(tx: Transaction, ids: Collection[str]) -> None:
    """For a transaction that will change several, in no particular order. Games can still be begun in them."""
    tx.execute(
        select(contests.c.id).where(contests.c.id.in_(ids)).order_by(contests.c.id).with_for_update(key_share=True)
    )


def record_results(tx: Transaction, finished: Sequence[Result]) -> dict[str, Contest]:
    """Number, store and list the results of games that end now. Returns their contests, updated."""
    changed: dict[str, Contest] = {}
    numbered = []
    for result in sorted(finished, key=lambda result: (result.contest_id, result.finished_at)):
        [contest] = tx.all(Contest, _COUNT_FINISHER, {"contest": result.contest_id})
        changed[contest.id] = _close_if_complete(tx, contest)
        numbered.append(result._replace(finish_number=contest.finishers))
    if any(contest.board_date for contest in changed.values()):
        lock_boards(tx)  # before the players are read, so that a ban cannot slip between
    players, changes, rows = find_players(tx, [result.player_id for result in numbered]), BoardChanges(), []
    for result in numbered:
        contest, player = changed[result.contest_id], players[result.player_id]
        league = league_for(player, hidden=False, dated=contest.board_date is not None)
        if contest.board_date and player.time_zone:
            result = result._replace(local_date=local_date_of(result.dated_at, player.time_zone))
        listed = result._replace(league=league, flagged=result.flagged and not player.bot)
        listed = listed._replace(flag_state="open" if listed.flagged else None)
        count_result(changes, contest, listed, 1)
        rows.append(listed._asdict())
    tx.execute(insert(results), rows)
    changes.apply(tx)
    return changed


def add_seats(tx: Transaction, locked_ids: Collection[str], more: int) -> None:
    """Change how many results each contest waits for."""
    for contest_id in locked_ids:
        _close_if_complete(tx, tx.all(Contest, _ADD_SEATS, {"contest": contest_id, "more": more})[0])


def _close_if_complete(tx: Transaction, contest: Contest) -> Contest:
    at = max(tx.now, contest.opens_at)
    if contest.seats is None or contest.finishers < contest.seats or at >= contest.closes_at:
        return contest
    return tx.all(Contest, _CHANGE.values(closes_at=at), {"contest": contest.id})[0]


def set_hidden(tx: Transaction, contest_id: str, player_id: str, hidden: bool) -> bool:
    """Whether there is such a result."""
    lock_boards(tx)
    theirs = update(results).filter_by(contest_id=contest_id, player_id=player_id)
    found = tx.execute(theirs.values(hidden=hidden)).rowcount == 1
    if found:
        relist_result(tx, contest_id, player_id)
    return found


def forget_games(tx: Transaction, player_id: str, contest_ids: Collection[str]) -> None:
    """For a player who is being deleted, and whose games in these contests have just gone."""
    if contest_ids:
        lock_boards(tx)
        theirs = (results.c.player_id == player_id) & results.c.contest_id.in_(contest_ids)
        tx.execute(update(results).where(theirs).values(game_id=None))
        tx.execute(delete(results).where(theirs, results.c.league.is_(None), IS_DATED))


def forget_player(tx: Transaction, player_id: str, stand_in_id: str | None) -> None:
    """For a player who has just been deleted. Their results leave the public boards; a stand-in keeps the others."""
    lock_boards(tx)
    theirs = results.c.player_id == player_id
    tx.execute(update(results).where(theirs, ~IS_DATED).values(player_id=stand_in_id, game_id=None))
    while relist_player(tx, player_id):
        pass
    tx.execute(delete(results).where(theirs))
