"""Reading matches. Progress is read from the players' games, so a move writes nothing extra."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, func, select

from app.clock import MINUTE, SECOND
from app.contests.queries import closes_after, find_contests, results_in
from app.contests.rows import Contest, Result
from app.db.transaction import Transaction, select_fields
from app.errors import NotFoundError
from app.games.queries import contests_with_overdue_games, progress_in
from app.games.rows import Status
from app.matches.roster import IS_SEATED
from app.matches.rows import Attempt, Match, MatchDeal
from app.matches.schemas import Stage
from app.matches.tables import deals, matches, seats
from app.paging import newest
from klondike_engine.messages import Message

HOST_AWAY_AFTER = 45 * SECOND
RACE_MINUTES = 15

_STORED_FIELDS = [name for name in Match._fields if name in matches.c]


def read_matches(tx: Transaction, ids: Collection[str]) -> dict[str, Match]:
    rows = tx.execute(select(deals).where(deals.c.match_id.in_(ids)).order_by(deals.c.number)).all()
    contests = find_contests(tx, [row.contest_id for row in rows if row.contest_id])
    unsettled = contests_with_overdue_games(tx, contests)
    by_match = defaultdict(list)
    for row in rows:
        contest = contests.get(row.contest_id)
        status = "running" if row.contest_id in unsettled else _stage(contest, tx.now)
        by_match[row.match_id].append(MatchDeal(row.number, row.rules, contest, status))

    def match(host_seen_at: int, **fields: Any) -> Match:
        own = tuple(by_match[fields["id"]])
        in_lobby = fields["run_by"] == "players" and not any(deal.contest for deal in own)
        return Match(**fields, host_away=in_lobby and tx.now - host_seen_at >= HOST_AWAY_AFTER, deals=own)

    query = select_fields(matches, [*_STORED_FIELDS, "host_seen_at"]).where(matches.c.id.in_(ids))
    return {found.id: found for found in tx.all(match, query)}


def _stage(contest: Contest | None, now: int) -> Stage:
    return (
        "waiting" if contest is None or now < contest.opens_at else "running" if now < contest.closes_at else "finished"
    )


def read_match(tx: Transaction, match_id: str) -> Match:
    match = read_matches(tx, [match_id]).get(match_id)
    if match is None:
        raise NotFoundError(Message("There is no such match."))
    return match


def id_for_code(tx: Transaction, code: str) -> str | None:
    match_id: str | None = tx.scalar(select(matches.c.id).filter_by(code=code))
    return match_id


def of_player(player_id: str, *, even_if_left: bool = False) -> ColumnElement[bool]:
    seated = select(seats.c.match_id).filter_by(player_id=player_id).where(IS_SEATED | even_if_left).correlate(None)
    return matches.c.id.in_(seated.union(select(matches.c.id).filter_by(host_id=player_id).correlate(None)))


def is_ahead(now: int) -> ColumnElement[bool]:
    """Whether a deal has yet to close."""
    return deals.c.contest_id.is_(None) | closes_after(deals.c.contest_id, now)


def is_unfinished(now: int) -> ColumnElement[bool]:
    return exists().where(deals.c.match_id == matches.c.id, is_ahead(now))


def newest_matches(
    tx: Transaction, which: ColumnElement[bool], active: bool, before: tuple[int, str] | None, limit: int
) -> list[Match]:
    query = select(matches.c.id).where(which)
    if active:
        query = query.where(is_unfinished(tx.now))
    ids = tx.scalars(newest(query, (matches.c.created_at, matches.c.id), limit, before)).all()
    found = read_matches(tx, ids)
    return [found[match_id] for match_id in ids]


def seated_in(tx: Transaction, player_id: str) -> list[str]:
    """The ids of the matches in which a player is seated."""
    return list(tx.scalars(select(seats.c.match_id).filter_by(player_id=player_id).where(IS_SEATED)))


def contests_of(tx: Transaction, match_id: str) -> list[str]:
    dealt = select(deals.c.contest_id).filter_by(match_id=match_id)
    return list(tx.scalars(dealt.where(deals.c.contest_id.is_not(None))))


def name_of_match(tx: Transaction, match_id: str) -> str | None:
    return next(iter(tx.scalars(select(matches.c.name).filter_by(id=match_id))), None)


def named_matches_of(tx: Transaction, player_id: str) -> dict[str, str]:
    """The names, by id, of the newest matches with a name that the player hosts or has sat in."""
    query = select(matches.c.id, matches.c.name).where(
        of_player(player_id, even_if_left=True), matches.c.name.is_not(None)
    )
    return {row.id: row.name for row in tx.execute(query.order_by(matches.c.created_at.desc()).limit(50))}


def names_in_matches(tx: Transaction, player_id: str) -> list[str]:
    """Those that a player has gone by in place of their own."""
    names = select(seats.c.name).distinct().filter_by(player_id=player_id).where(seats.c.name.is_not(None))
    return list(tx.scalars(names.order_by(seats.c.name).limit(50)))


def seated_among(tx: Transaction, player_ids: Collection[str]) -> set[str]:
    """Those who sit in a match, or host one."""
    hosts = select(matches.c.host_id).where(matches.c.host_id.in_(player_ids))
    return set(tx.scalars(select(seats.c.player_id).where(seats.c.player_id.in_(player_ids)).union(hosts)))


def read_attempts(
    tx: Transaction, contest_ids: Collection[str], player_id: str | None = None
) -> dict[str, dict[str, Attempt]]:
    """Everyone's or one player's, by contest and then by player."""
    found: dict[str, dict[str, Attempt]] = {contest_id: {} for contest_id in contest_ids}
    for game in progress_in(tx, contest_ids, player_id):
        figures = game.cards, game.version, game.final_score or 0, game.elapsed_ms, game.face_down
        found[game.contest][game.player_id] = Attempt(game.id, game.status, *figures)
    # A deleted player's game is gone, and the game of a challenge's maker is not in the contest.
    for result in results_in(tx, contest_ids, player_id, gameless=player_id is None):
        found[result.contest_id].setdefault(result.player_id, attempt_of(result))
    return found


def attempts_of(tx: Transaction, contest_ids: Collection[str], player_id: str) -> dict[str, Attempt]:
    """By contest."""
    return {key: begun[player_id] for key, begun in read_attempts(tx, contest_ids, player_id).items() if begun}


def races_to_finish(tx: Transaction, race_ids: Collection[str], player_id: str) -> set[str]:
    """Those in which the player's game is still to come, or in play. A race and its contest have one id."""
    return {*race_ids} - {key for key, own in attempts_of(tx, race_ids, player_id).items() if own.status != "playing"}


def attempt_of(result: Result) -> Attempt:
    status: Status = "won" if result.won else "expired" if result.elapsed_ms == RACE_MINUTES * MINUTE else "resigned"
    figures = result.cards, result.moves, result.score, result.elapsed_ms
    return Attempt(result.game_id, status, *figures, face_down=0 if result.won else None)


def last_hosted(player_id: ColumnElement[str]) -> Select[int]:
    return select(func.max(matches.c.host_seen_at)).where(matches.c.host_id == player_id)
