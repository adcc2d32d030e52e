"""Taking part in a match: joining, beginning a deal and leaving. Each function locks the match before it reads it."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, delete, func, select, update

from app.clock import MINUTE
from app.contests.queries import closes_after
from app.contests.service import add_seats, lock_contests, set_hidden
from app.db.dialects import insert_or_change
from app.db.transaction import Transaction
from app.errors import ConflictError, ForbiddenError, NotFoundError
from app.games.queries import get_game
from app.games.rows import StoredGame
from app.games.service import leave_contests
from app.games.store import begin_games, deal_of
from app.matches.queries import attempts_of, is_unfinished, of_player, read_match
from app.matches.roster import IS_SEATED, Seat, read_roster, seated_ids
from app.matches.rows import Match
from app.matches.tables import deals, matches, seats
from app.players.names import name_key
from app.players.notices import notify
from app.players.queries import get_player
from app.players.service import create_stand_in, lock_player
from klondike_engine.messages import Message

MATCH_FINISHED = Message("This match is over.")
_NO_ROUND_LEFT = Message("The last round is in play, so there is none left to join.")
_NO_SUCH_PLAYER = Message("That player is not in this match.")


def lock_match(tx: Transaction, match_id: str) -> Match:
    tx.execute(select(matches.c.id).filter_by(id=match_id).with_for_update())
    return read_match(tx, match_id)


def change_match(tx: Transaction, match_id: str, **values: object) -> None:
    tx.execute(update(matches).filter_by(id=match_id), values)


def note_host_seen(tx: Transaction, match_id: str) -> None:
    change_match(tx, match_id, host_seen_at=tx.now)


def join_match(
    tx: Transaction, match_id: str, player_id: str, name: str | None = None, asked_at: int | None = None
) -> None:
    """Joining again changes nothing. The first to join a match with no host becomes its host."""
    lock_player(tx, player_id)
    match = lock_match(tx, match_id)
    is_new = admit(tx, match, player_id, name, asked_at=asked_at)
    if is_new and match.host_id is None and match.run_by in ("host", "players"):
        change_match(tx, match_id, host_id=player_id, host_seen_at=tx.now)


def admit(
    tx: Transaction,
    match: Match,
    player_id: str,
    name: str | None = None,
    *,
    by_host: bool = False,
    asked_at: int | None = None,
) -> bool:
    """Seat a player, if the match allows it. The caller holds its lock. Returns whether they are new to it."""
    if player_id in (players := seated_ids(tx, match.id)):
        return False
    if match.field_is_fixed:
        raise ConflictError("race_started", Message("This race has already started."))
    if match.status == "finished":
        raise ConflictError("match_finished", MATCH_FINISHED)
    if match.starts_at is not None and match.deals[-1].status != "waiting":
        raise ConflictError("match_finished", _NO_ROUND_LEFT)
    if match.locked and not (by_host or player_id == match.host_id):
        raise ConflictError("match_locked", Message("The host has locked this match, so nobody else can join."))
    if len(players) >= match.seats:
        message = Message("All {seats} seats are taken.", seats=match.seats)
        raise ConflictError("race_full" if match.first_win else "match_full", message)
    take_seat(tx, match.id, player_id, name)
    if match.pace == "own_time":
        played = list(attempts_of(tx, [contest.id for contest in match.contests], player_id))
        lock_contests(tx, played)
        add_seats(tx, played, -1)  # someone who comes back takes up the extra seat that their results had
    elif match.starts_at is not None and match.contests:
        _deal_in(tx, match, player_id, asked_at or tx.now)
    return True


def _deal_in(tx: Transaction, match: Match, player_id: str, asked_at: int) -> None:
    """Whoever asked before the round opened, since a crowd that comes in the last second may be served after it."""
    contest = match.contests[-1]
    is_closed = contest.closes_at <= max(tx.now, contest.opens_at)
    if asked_at < contest.opens_at and not is_closed and not attempts_of(tx, [contest.id], player_id):
        begin_games(tx, [player_id], deal_of(contest, match.origin), contest)
        add_seats(tx, [contest.id], 1)


def take_seat(tx: Transaction, match_id: str, player_id: str, name: str | None = None) -> None:
    last = tx.scalar(select(func.max(seats.c.number)).filter_by(match_id=match_id)) or 0
    seat = {"match_id": match_id, "player_id": player_id, "number": last + 1}
    insert_or_change(tx, seats, seat, {"state": "seated", "name": name, "named_at": tx.now})


def _seat_of(tx: Transaction, match_id: str, player_id: str) -> Seat:
    if (seat := read_roster(tx, match_id).seats.get(player_id)) is None:
        raise NotFoundError(_NO_SUCH_PLAYER)
    return seat


def _change_seat(tx: Transaction, match_id: str, player_id: str, **values: object) -> None:
    tx.execute(update(seats).filter_by(match_id=match_id, player_id=player_id).values(**values))


def rename_in_match(tx: Transaction, match_id: str, caller_id: str, player_id: str, name: str | None) -> None:
    match = lock_match(tx, match_id)
    seat = _seat_of(tx, match_id, player_id)
    if player_id != caller_id or seat.state == "removed":
        match.require_host(caller_id)
    player = get_player(tx, player_id)
    if player.house_level or player.deleted:
        raise ForbiddenError("cannot_rename", Message("A house player or a deleted player cannot be renamed."))
    is_new = name_key(name or player.name) != name_key(seat.player.name)
    _change_seat(tx, match_id, player_id, name=name, named_at=tx.now if is_new else seat.named_at)
    if is_new and player_id != caller_id and seat.state == "seated":
        notify(tx, [player_id], "renamed_in_match", name or player.name, old_name=seat.player.name)


def forget_names(tx: Transaction, player_id: str) -> None:
    """Let the player's own name show in all their matches."""
    tx.execute(update(seats).filter_by(player_id=player_id).where(seats.c.name.is_not(None)).values(name=None))


def find_own_game(tx: Transaction, match: Match, number: int, player_id: str) -> StoredGame | None:
    deal = match.deal(number)
    begun = attempts_of(tx, [deal.contest.id], player_id) if deal.contest and deal.status != "waiting" else {}
    return next((get_game(tx, attempt.game_id, player_id) for attempt in begun.values() if attempt.game_id), None)


def begin_deal(tx: Transaction, match_id: str, number: int, player_id: str) -> tuple[StoredGame, bool]:
    """The player's one game of a deal, and whether it is new."""
    lock_player(tx, player_id)
    match = lock_match(tx, match_id)
    if (begun := find_own_game(tx, match, number, player_id)) is not None:
        return begun, False
    if player_id not in seated_ids(tx, match_id):
        raise ForbiddenError("not_a_player", Message("Join this match first."))
    contest = match.deal(number).contest
    if contest is None or tx.now < contest.opens_at:
        raise ConflictError("deal_not_open", Message("This deal has not opened yet."))
    if tx.now >= contest.closes_at:
        raise ConflictError("deal_not_open", Message("This deal has closed."))
    if match.pace == "live":
        in_the_next = Message("This round began before you joined. You are in the next one.")
        raise ConflictError("not_dealt_in", _NO_ROUND_LEFT if number == len(match.deals) else in_the_next)
    if match.minutes is not None:
        contest = contest._replace(closes_at=min(contest.closes_at, tx.now + match.minutes * MINUTE))
    return begin_games(tx, [player_id], deal_of(contest, match.origin), contest)[0], True


def leave_match(tx: Transaction, match_id: str, player_id: str) -> None:
    """Twice is harmless. Leaving a rated race before one's first move cancels it, and costs nothing."""
    own = attempts_of(tx, [match_id], player_id).get(match_id) if lock_match(tx, match_id).rated else None
    if own and own.status == "playing" and not own.moves:
        change_match(tx, match_id, rated=False, unrated_reason="no_show")
    leave_matches(tx, [match_id], player_id)


def remove_player(tx: Transaction, match_id: str, host_id: str, player_id: str) -> None:
    """Their name goes, and their results on the deals still open. Twice is harmless."""
    match = lock_match(tx, match_id)
    match.require_host(host_id)
    seat = _seat_of(tx, match_id, player_id)
    if seat.state == "removed":
        return
    _change_seat(tx, match_id, player_id, name=None, state="removed")
    if seat.state == "seated":
        _withdraw(tx, [match_id], player_id)
    notify(tx, [player_id], "removed_from_match", match.name)
    for contest in match.contests:
        if tx.now < contest.closes_at:
            set_hidden(tx, contest.id, player_id, True)


def lock_matches_of(tx: Transaction, player_id: str, *, unfinished: bool = False) -> list[str]:
    theirs = of_player(player_id, even_if_left=True)
    return _lock_where(tx, theirs & is_unfinished(tx.now) if unfinished else theirs)


def lock_matches(tx: Transaction, ids: Collection[str]) -> list[str]:
    return _lock_where(tx, matches.c.id.in_(ids))


def _lock_where(tx: Transaction, which: ColumnElement[bool]) -> list[str]:
    return list(tx.scalars(select(matches.c.id).where(which).order_by(matches.c.id).with_for_update()))


def _withdraw(tx: Transaction, locked_ids: Collection[str], player_id: str) -> set[str]:
    """Resign the games of a player whose seat is being freed. Returns the matches in which they have a result."""
    is_open = closes_after(deals.c.contest_id, tx.now).label("is_open")
    query = select(deals.c.match_id, deals.c.contest_id, matches.c.pace, is_open).join(matches)
    dealt = tx.execute(query.where(deals.c.match_id.in_(locked_ids), deals.c.contest_id.is_not(None))).all()
    leave_contests(tx, player_id, [deal.contest_id for deal in dealt if deal.is_open])
    attempts = attempts_of(tx, [deal.contest_id for deal in dealt], player_id)
    played = [deal for deal in dealt if deal.contest_id in attempts]
    # A result that stays behind must not count as that of whoever takes the seat.
    add_seats(tx, [deal.contest_id for deal in played if deal.pace == "own_time" and deal.is_open], 1)
    return {deal.match_id for deal in played}


def leave_matches(tx: Transaction, locked_ids: Collection[str], player_id: str) -> None:
    """The player's seat goes, unless they have a result: then it is kept for that to stand."""
    own_seats = (seats.c.player_id == player_id) & seats.c.match_id.in_(locked_ids) & IS_SEATED
    played = _withdraw(tx, tx.scalars(select(seats.c.match_id).where(own_seats)).all(), player_id)
    unplayed = seats.c.match_id.not_in(played)
    emptied = tx.scalars(delete(seats).where(own_seats, unplayed).returning(seats.c.match_id)).all()
    # Where nobody can take a seat after the deal, it stays with whoever was dealt in.
    refillable = select(matches.c.id).where(matches.c.id.in_(locked_ids), matches.c.late_join).correlate(None)
    tx.execute(update(seats).where(own_seats, seats.c.match_id.in_(refillable)).values(state="left"))
    passes_on = matches.c.run_by.in_(["players", "server"])
    _hand_over(tx, matches.c.id.in_(emptied) & (matches.c.host_id == player_id) & passes_on)


def _hand_over(tx: Transaction, which: ColumnElement[bool]) -> None:
    """The earliest person still seated becomes the host."""
    for match_id in tx.scalars(select(matches.c.id).where(which)).all():
        players = read_roster(tx, match_id).seated.values()
        heir = next((player.id for player in players if not (player.house_level or player.deleted)), None)
        change_match(tx, match_id, host_id=heir, host_seen_at=tx.now)


def seat_stand_in(tx: Transaction, player_id: str) -> str | None:
    """For a player who has left every match and will be deleted: a nameless stand-in takes any seats that were kept."""
    _hand_over(tx, (matches.c.host_id == player_id) & (matches.c.run_by == "host"))
    if tx.scalar(select(seats.c.match_id).filter_by(player_id=player_id).limit(1)) is None:
        return None
    stand_in_id = create_stand_in(tx)
    tx.execute(update(seats).filter_by(player_id=player_id).values(player_id=stand_in_id, name=None))
    return stand_in_id
