"""Joining an arena, and what the site does as its host. Each step checks under the lock, so any server may try."""

from typing import Literal

from sqlalchemy import delete, select

from app.clock import HOUR, MINUTE
from app.contests.queries import results_in
from app.contests.rows import Contest
from app.db.transaction import Transaction
from app.errors import NotFoundError
from app.games.queries import has_game_under_way
from app.games.store import Deal
from app.matches.creation import create_arena
from app.matches.hosting import close_deals, drop_undealt, start_deal
from app.matches.house import seat_house_player
from app.matches.queries import read_matches
from app.matches.roster import seated_ids
from app.matches.rows import Match
from app.matches.service import join_match, lock_match
from app.matches.tables import matches, seats
from app.matches.timetable import Arena, timetable
from app.players.notices import notify
from app.players.service import HOUSE_PLAYERS, lock_player
from klondike_engine.messages import Message

Duty = Literal["deal", "close", "call_off", "place"]

SMALLEST_FIELD = 4
FIRST_MOVE_WITHIN = 2 * MINUTE
LATEST_START = HOUR  # after a longer outage, a round would only hand out losses to people who have gone
_HOUSE_LEVELS = (2, 1, 3)  # in the order of seating
_AT_ONCE = 50

_IN_HAND = select(matches.c.id).where(matches.c.awaits_places).order_by(matches.c.starts_at.desc()).limit(_AT_ONCE)


def find_arena(tx: Transaction, arena_id: str, minutes: int) -> Arena:
    """One that somebody has joined keeps its time and its rules, whatever the timetable now says."""
    match = read_matches(tx, [arena_id]).get(arena_id)
    if match and match.starts_at is not None:
        return Arena.of(match)
    if (arena := timetable(tx.now, minutes).get(arena_id)) is None:
        raise NotFoundError(Message("There is no such arena. One that nobody has joined by its start is not held."))
    return arena


def join_arena(tx: Transaction, arena_id: str, minutes: int, player_id: str, name: str | None, asked_at: int) -> None:
    lock_player(tx, player_id)
    if tx.scalar(select(matches.c.id).filter_by(id=arena_id, kind="arena")) is None:
        create_arena(tx, find_arena(tx, arena_id, minutes))
    join_match(tx, arena_id, player_id, name, asked_at)


def duties(tx: Transaction) -> list[tuple[Duty, Match]]:
    if not (ids := tx.scalars(_IN_HAND.where(matches.c.starts_at <= tx.now)).all()):
        return []
    return [(duty, match) for match in read_matches(tx, ids).values() if (duty := _duty(tx, match))]


def _duty(tx: Transaction, match: Match) -> Duty | None:
    if match.status == "finished":
        return "place"
    if any(_waits_only_for_no_shows(tx, contest) for contest in match.open_contests):
        return "close"
    if (due_at := match.next_round_at) is None or tx.now < due_at:
        return None
    return "deal" if tx.now - due_at <= LATEST_START and _people(tx, match.id) else "call_off"


def _waits_only_for_no_shows(tx: Transaction, contest: Contest) -> bool:
    """Whether a person has finished, and whoever has not has yet to make a move."""
    if not contest.opens_at + FIRST_MOVE_WITHIN <= tx.now < contest.closes_at or has_game_under_way(tx, contest.id):
        return False
    return any(result.player_id not in HOUSE_PLAYERS for result in results_in(tx, [contest.id]))


def _people(tx: Transaction, match_id: str) -> list[str]:
    return [player_id for player_id in seated_ids(tx, match_id) if player_id not in HOUSE_PLAYERS]


def deal_round(tx: Transaction, match_id: str, deal: Deal) -> None:
    if _duty(tx, match := lock_match(tx, match_id)) == "deal":
        for level in _HOUSE_LEVELS:
            if len(seated_ids(tx, match_id)) < SMALLEST_FIELD:
                seat_house_player(tx, match_id, None, level)
        start_deal(tx, match_id, None, len(match.contests) + 1, deal)


def close_round(tx: Transaction, match_id: str) -> None:
    if _duty(tx, match := lock_match(tx, match_id)) == "close":
        close_deals(tx, match.deals)


def call_off(tx: Transaction, size: int, match_id: str) -> bool:
    """The rounds that were played stand. If there are none, the players are told, a few at a step, and it goes."""
    if _duty(tx, match := lock_match(tx, match_id)) != "call_off":
        return False
    told = [] if match.contests else _people(tx, match_id)[:size]
    notify(tx, told, "arena_called_off")
    tx.execute(delete(seats).filter_by(match_id=match_id).where(seats.c.player_id.in_(told)))
    if not told:
        drop_undealt(tx, [match_id])
    return bool(told)
