"""Reading contests, their results and their leaderboards."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Exists, Select, exists, select

from app.boards.queries import read_tallies
from app.boards.schemas import Bin, Histogram, Leaderboard
from app.boards.window import Reader, look_at
from app.contests.rows import KEY_SHAPE, BoardKey, Contest, DatedWin, Result
from app.contests.tables import contests, results
from app.db.transaction import Transaction
from app.paging import newest
from app.players.queries import find_players

IS_DATED = select(contests.c.board_date).filter_by(id=results.c.contest_id).scalar_subquery().is_not(None)
"""Whether a result is for the public boards."""

_IS_LISTED = results.c.league.is_not(None)


def find_contests(tx: Transaction, ids: Collection[str]) -> dict[str, Contest]:
    return {contest.id: contest for contest in tx.all(Contest, select(contests).where(contests.c.id.in_(ids)))}


def closed_daily_on(tx: Transaction, rules: str, deck: str) -> Contest | None:
    is_closed_daily = contests.c.board_date.is_not(None) & (contests.c.closes_at <= tx.now)
    return tx.first(Contest, select(contests).filter_by(deck=deck, rules=rules).where(is_closed_daily).limit(1))


def best_listed_among(tx: Transaction, contest_id: str, player_ids: Select[str], limit: int) -> Sequence[str]:
    """Those of them who are on a board of the contest: most cards first, then the quickest."""
    theirs = select(results.c.player_id).filter_by(contest_id=contest_id).where(results.c.player_id.in_(player_ids))
    order = (results.c.cards.desc(), results.c.elapsed_ms, results.c.finish_number)
    return tx.scalars(theirs.where(results.c.league.is_not(None)).order_by(*order).limit(limit)).all()


def results_of(tx: Transaction, player_id: str) -> list[Result]:
    """Newest first."""
    return tx.all(Result, select(results).filter_by(player_id=player_id).order_by(results.c.finished_at.desc()))


def games_with_results(player_id: str) -> Select[str]:
    return select(results.c.game_id).where(results.c.player_id == player_id, results.c.game_id.is_not(None))


def dated_results_of(tx: Transaction, player_id: str, since: date = date.min, until: date = date.max) -> list[Result]:
    """A player's results in the contests that have a board date."""
    query = select(results).join(contests).where(contests.c.board_date.between(since, until))
    return tx.all(Result, query.where(results.c.player_id == player_id))


def latest_listed(tx: Transaction, player_id: str, limit: int, before: tuple[int, str] | None) -> list[Result]:
    """A page of a player's results on the public boards."""
    theirs = select(results).filter_by(player_id=player_id).where(_IS_LISTED, IS_DATED)
    return tx.all(Result, newest(theirs, (results.c.finished_at, results.c.contest_id), limit, before))


def meetings_of(tx: Transaction, one_id: str, other_id: str, *, dated: bool) -> list[tuple[Result, Result]]:
    """The results of both, in each contest with or without a board date that lists them both."""

    def listed(player_id: str, rival_id: str) -> list[Result]:
        met = select(results.c.contest_id).filter_by(player_id=rival_id).where(_IS_LISTED).correlate(None)
        theirs = select(results).filter_by(player_id=player_id).where(_IS_LISTED, results.c.contest_id.in_(met))
        return tx.all(Result, theirs.where(IS_DATED if dated else ~IS_DATED).order_by(results.c.contest_id))

    return list(zip(listed(one_id, other_id), listed(other_id, one_id), strict=True))


def dated_wins_of(tx: Transaction, player_id: str, contest_ids: Collection[str] | None) -> list[DatedWin]:
    """In these contests, or in all. Only what a streak needs, since every visit reads it. A hidden result is no win."""
    dates = (contests.c.board_date, results.c.local_date, results.c.finished_at.label("dated_at"))
    query = select(results.c.contest_id, *dates).select_from(results.join(contests))
    theirs = (results.c.player_id == player_id, results.c.won, ~results.c.hidden)
    which = contests.c.board_date.is_not(None) if contest_ids is None else results.c.contest_id.in_(contest_ids)
    return tx.all(DatedWin, query.where(*theirs, which))


def listed_results(tx: Transaction, contest_id: str, after_player_id: str, limit: int) -> list[Result]:
    """Those on any league's board, in the order of the players' ids."""
    query = select(results).filter_by(contest_id=contest_id).where(_IS_LISTED)
    return tx.all(Result, query.where(results.c.player_id > after_player_id).order_by(results.c.player_id).limit(limit))


def won_sooner(contest_id: ColumnElement[str], elapsed_ms: ColumnElement[int]) -> Exists:
    """Whether someone won the contest in less time."""
    return exists().where(results.c.contest_id == contest_id, results.c.won, results.c.elapsed_ms < elapsed_ms)


def is_hidden(contest_id: ColumnElement[str], player_id: ColumnElement[str]) -> Exists:
    return exists().where(results.c.contest_id == contest_id, results.c.player_id == player_id, results.c.hidden)


def closes_after(contest_id: ColumnElement[str], instant: ColumnElement[int] | int) -> Exists:
    return exists().where(contests.c.id == contest_id, contests.c.closes_at > instant)


def results_in(
    tx: Transaction, contest_ids: Collection[str], player_id: str | None = None, *, gameless: bool = False
) -> list[Result]:
    """Everyone's, one player's, or only those whose games have been deleted."""
    query = select(results).where(results.c.contest_id.in_(contest_ids))
    if player_id is not None:
        query = query.filter_by(player_id=player_id)
    if gameless:
        query = query.filter_by(game_id=None)
    return tx.all(Result, query.order_by(results.c.finish_number)) if contest_ids else []


def listed_figures(tx: Transaction, contest_id: str) -> Sequence[Sequence[Any]]:
    """Only what ranks the results on a board, in the order of finishing. A long league has 100,000."""
    figures = select(*results.c["player_id", "won", "cards", "moves", "score", "elapsed_ms"])
    listed = figures.filter_by(contest_id=contest_id).where(_IS_LISTED)
    return tx.execute(listed.order_by(results.c.finish_number)).all()


def unlisted_in(tx: Transaction, contest_ids: Collection[str]) -> dict[str, frozenset[str]]:
    """The players whose results are kept off the board, for each contest that has any."""
    query = select(results.c.contest_id, results.c.player_id).where(results.c.contest_id.in_(contest_ids))
    found = defaultdict(set)
    for contest_id, player_id in tx.execute(query.where(results.c.league.is_(None))):
        found[contest_id].add(player_id)
    return {contest_id: frozenset(players) for contest_id, players in found.items()}


def find_result(tx: Transaction, contest_id: str, player_id: str) -> Result | None:
    return tx.first(Result, select(results).filter_by(contest_id=contest_id, player_id=player_id))


def read_leaderboard(tx: Transaction, board: BoardKey, reader: Reader) -> Leaderboard:
    def listed(ids: Collection[str]) -> list[Result]:
        on_board = select(results).filter_by(contest_id=board.contest_id, league=board.league)
        on_board = on_board.filter_by(undos=0) if board.without_undo else on_board
        return tx.all(Result, on_board.where(results.c.player_id.in_(ids))) if ids else []

    known = listed(reader.known_ids)
    window = look_at(tx, board.ladder, KEY_SHAPE, reader, [result.entry(board.by) for result in known])
    figures = {result.player_id: result._asdict() for result in listed(window.player_ids)}
    everyone = reader.members is None
    counts = read_tallies(tx, board.tally) if everyone else Counter(at for result in known for at in result.bins())
    return Leaderboard(histogram=histogram_of(counts), **window.fields(find_players(tx, window.player_ids), figures))


def histogram_of(counts: Counter[tuple[str, int]]) -> Histogram:
    return Histogram(cards=_bins(counts, "cards"), minutes=_bins(counts, "minutes"))


def _bins(counts: Counter[tuple[str, int]], measure: str) -> list[Bin]:
    return [Bin(value=at, results=count) for (of, at), count in sorted(counts.items()) if of == measure and count]
