"""What a host does to a match: changing it, and starting and ending its deals."""

from collections.abc import Sequence

from sqlalchemy import case, delete, exists, select

from app.clock import DAY, MINUTE, SECOND
from app.contests.service import close_contests, drop_contests
from app.db.transaction import Transaction
from app.errors import ConflictError, ForbiddenError, InvalidError
from app.games.service import call_time
from app.games.store import Deal, begin_games, deal_of
from app.matches.creation import contest_for, open_deals
from app.matches.house import book_house_games
from app.matches.queries import RACE_MINUTES, read_match
from app.matches.roster import seated_ids
from app.matches.rows import Match, MatchDeal
from app.matches.service import MATCH_FINISHED, change_match, lock_match
from app.matches.tables import deals, matches
from app.players.names import NAME_FIXED
from klondike_engine.messages import Message

COUNTDOWN = 3 * SECOND
_IDLE_RACE_LIFETIME = DAY
_IDLE_MATCH_LIFETIME = 30 * DAY


def change_settings(tx: Transaction, match_id: str, host_id: str, changes: dict[str, object]) -> None:
    match = lock_match(tx, match_id)
    match.require_host(host_id)
    if match.first_win and "minutes" in changes:
        raise InvalidError("invalid_request", Message("A race's time limit is fixed. Host a match to choose it."))
    if match.name_fixed and changes.get("name", match.name) != match.name:
        raise ForbiddenError("name_fixed", NAME_FIXED)
    if changes:
        change_match(tx, match_id, **changes)


def fix_match_name(tx: Transaction, match_id: str, name: str) -> Match | None:
    """For a moderator. Returns the match, unless it had that name."""
    if (match := lock_match(tx, match_id)).name == name:
        return None
    change_match(tx, match_id, name=name, name_fixed=True)
    return match


def next_deal(tx: Transaction, match_id: str, player_id: str | None) -> MatchDeal | None:
    """The deal that this player, or with None the server, may start now. None for a race that has started."""
    match, players = read_match(tx, match_id), seated_ids(tx, match_id)
    if player_id is not None and not (match.host_away and player_id in players):
        match.require_host(player_id)
    if match.pace != "live":
        raise ConflictError("not_live", Message("Nobody starts an own-time match: each deal opens by its schedule."))
    if match.first_win and match.contests:
        return None
    if any(deal.contest and deal.status != "finished" for deal in match.deals):
        raise ConflictError("deal_in_play", Message("A deal is still being played. End it, or wait for everyone."))
    if match.status == "finished":
        raise ConflictError("match_finished", MATCH_FINISHED)
    if match.min_players > 1 and len(players) < match.min_players:
        message = Message("A race needs at least {least} players. Share its link first.", least=match.min_players)
        raise ConflictError("too_few_racers", message)
    if not players:
        raise ConflictError("too_few_players", Message("Nobody has joined yet."))
    return next(deal for deal in match.deals if deal.contest is None)


def start_deal(tx: Transaction, match_id: str, player_id: str | None, number: int, deal: Deal) -> None:
    """Everyone's game is made now, and opens at one instant."""
    match = lock_match(tx, match_id)
    due = next_deal(tx, match_id, player_id)
    if due is None or due.number != number:
        return
    players, opens_at = seated_ids(tx, match_id), tx.now + COUNTDOWN
    contest = contest_for(match, number, deal, opens_at, opens_at + (match.minutes or RACE_MINUTES) * MINUTE)
    contest = contest._replace(common_start=True, seats=len(players))
    open_deals(tx, match, {number: contest})
    begin_games(tx, players, deal_of(contest, match.origin), contest)
    book_house_games(tx, match, {number: contest}, players)
    change_match(tx, match_id, host_id=player_id or match.host_id, host_seen_at=tx.now)


def end_deal(tx: Transaction, match_id: str, host_id: str, number: int) -> None:
    """Its games are then overdue, and expire in short steps as at any deadline. Ending it again changes nothing."""
    match = lock_match(tx, match_id)
    match.require_host(host_id)
    if (deal := match.deal(number)).status == "waiting":
        raise ConflictError("deal_not_open", Message("This deal has not opened yet."))
    close_deals(tx, [deal])


def end_match(tx: Transaction, match_id: str, host_id: str) -> None:
    """Close the open deals, and drop those that have not been dealt."""
    match = lock_match(tx, match_id)
    match.require_host(host_id)
    unopened = [deal for deal in match.deals if deal.status == "waiting"]
    if match.first_win and unopened:
        raise ConflictError("deal_not_open", Message("This deal has not opened yet."))
    if match.pace == "live" and any(deal.contest for deal in unopened):
        raise ConflictError("deal_in_play", Message("A deal is just starting. End it once the countdown is over."))
    close_deals(tx, match.deals)
    tx.execute(delete(deals).filter_by(match_id=match_id).where(deals.c.number.in_([deal.number for deal in unopened])))
    drop_contests(tx, [deal.contest.id for deal in unopened if deal.contest])


def close_deals(tx: Transaction, chosen: Sequence[MatchDeal]) -> None:
    ids = [deal.contest.id for deal in chosen if deal.contest and deal.status == "running"]
    close_contests(tx, ids, call_time(tx, ids))


def drop_abandoned_deals(tx: Transaction) -> None:
    """Live deals that nobody has started for long."""
    lifetime = case((matches.c.first_win, _IDLE_RACE_LIFETIME), else_=_IDLE_MATCH_LIFETIME)
    waiting = matches.c.id.in_(select(deals.c.match_id).filter_by(contest_id=None))
    idle = select(matches.c.id).where(waiting, tx.now - matches.c.host_seen_at > lifetime, ~matches.c.awaits_places)
    drop_undealt(tx, tx.scalars(idle.with_for_update(skip_locked=True)).all())


def drop_undealt(tx: Transaction, ids: Sequence[str]) -> None:
    """The caller holds the matches' locks. One that is left with no deal goes too."""
    tx.execute(delete(deals).filter_by(contest_id=None).where(deals.c.match_id.in_(ids)))
    tx.execute(delete(matches).where(matches.c.id.in_(ids), ~exists().where(deals.c.match_id == matches.c.id)))
