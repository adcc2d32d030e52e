"""Quick races: pairing whoever is waiting for the same rules, or else with a house player."""

from typing import Any

from sqlalchemy import Select, delete, select

from app.boards.ratings import nearest_house_level
from app.clock import MINUTE, SECOND
from app.db.dialects import take_lock
from app.db.transaction import Transaction
from app.matches.creation import create_race
from app.matches.house import seat_house_player
from app.matches.queries import is_ahead, races_to_finish
from app.matches.rating import decide_if_rated
from app.matches.roster import read_roster, seated_ids
from app.matches.service import leave_matches, lock_match, lock_matches, take_seat
from app.matches.tables import deals, matches, seats
from app.players.queries import Player
from app.players.service import lock_player
from app.rulebook.encoding import decode_rules, encode_rules
from klondike_engine.rules.ruleset import Rules

WAIT_FOR_A_PERSON = 10 * SECOND
_LONGEST_WAIT = MINUTE  # after an outage, nobody is still there to race

_RACES: Select[*tuple[Any, ...]] = select(matches.c.id, deals.c.contest_id, deals.c.rules).join(deals)
_UNSTARTED = _RACES.where(matches.c.awaits_rating, deals.c.contest_id.is_(None))


def enter(tx: Transaction, rules: Rules, player: Player, house: bool) -> str:
    """The race that the player is already in, one where someone waits, or a new one."""
    lock_player(tx, player.id)
    take_lock(tx, "quick races")
    match_id = _own_race(tx, rules, player) or (None if house else _join_waiting(tx, rules, player))
    if match_id is None:
        match_id = create_race(tx, rules, player.id, "quick", seats=2)
        decide_if_rated(tx, match_id)
    if house:
        _seat_the_house(tx, match_id)
    return match_id


def _own_race(tx: Transaction, rules: Rules, player: Player) -> str | None:
    """A player waits for one race at a time, so any wait for other rules is given up."""
    is_on = (matches.c.awaits_rating | matches.c.rated) & is_ahead(tx.now)
    own = tx.execute(_RACES.join(seats).where(seats.c.player_id == player.id, is_on)).all()
    other_waits = [race.id for race in own if race.rules != encode_rules(rules) and not race.contest_id]
    leave_matches(tx, lock_matches(tx, other_waits), player.id)
    alike = [race.id for race in own if race.rules == encode_rules(rules)]
    return min(races_to_finish(tx, alike, player.id), default=None)


def _join_waiting(tx: Transaction, rules: Rules, player: Player) -> str | None:
    """Bots meet only bots."""
    recent = _UNSTARTED.where(deals.c.rules == encode_rules(rules), matches.c.created_at > tx.now - _LONGEST_WAIT)
    for match_id in lock_matches(tx, tx.scalars(recent).all()):
        if [waiting.bot for waiting in read_roster(tx, match_id).seated.values()] == [player.bot]:
            take_seat(tx, match_id, player.id)
            decide_if_rated(tx, match_id)
            return match_id
    return None


def overdue_races(tx: Transaction) -> list[str]:
    """Those that have waited long enough for a person."""
    return list(tx.scalars(_UNSTARTED.where(matches.c.created_at <= tx.now - WAIT_FOR_A_PERSON)))


def end_wait(tx: Transaction, match_id: str) -> None:
    take_lock(tx, "quick races")
    match = lock_match(tx, match_id)
    if not match.contests and (tx.now - match.created_at > _LONGEST_WAIT or match.host_id is None):
        tx.execute(delete(matches).filter_by(id=match_id))
    else:
        _seat_the_house(tx, match_id)


def _seat_the_house(tx: Transaction, match_id: str) -> None:
    """The one nearest in rating, if a seat is still free."""
    match, players = lock_match(tx, match_id), seated_ids(tx, match_id)
    if not match.contests and 0 < len(players) < match.seats:
        level = nearest_house_level(tx, players[0], decode_rules(match.deals[0].rules).preset)
        seat_house_player(tx, match_id, None, level)
        decide_if_rated(tx, match_id)
