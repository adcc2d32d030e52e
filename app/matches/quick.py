"""Quick races: pairing whoever is waiting for the same rules, and rating the outcome."""

from typing import Any

from sqlalchemy import Select, bindparam, delete, select

from app.boards.ratings import nearest_house_level, rate_race
from app.clock import MINUTE, SECOND
from app.contests.queries import closes_after, results_in
from app.db.dialects import take_lock
from app.db.transaction import Transaction
from app.matches.creation import create_race
from app.matches.house import seat_house_player
from app.matches.queries import attempt_of, read_attempts
from app.matches.roster import seated_ids
from app.matches.service import change_match, lock_match, take_seat
from app.matches.tables import deals, matches, seats
from app.players.queries import Player, find_players
from app.players.service import lock_player
from app.rulebook.encoding import encode_rules
from klondike_engine.rules.ruleset import Rules

WAIT_FOR_A_PERSON = 10 * SECOND
_LONGEST_WAIT = MINUTE  # after an outage, nobody is still there to race

_UNRATED: Select[*tuple[Any, ...]] = (
    select(matches.c.id, deals.c.contest_id).join(deals).where(matches.c.awaits_rating).order_by(matches.c.created_at)
)
_UNSTARTED = _UNRATED.where(deals.c.contest_id.is_(None))
_STAGES = _UNRATED.add_columns(
    matches.c.created_at, closes_after(deals.c.contest_id, bindparam("now")).label("is_open")
)


def enter(tx: Transaction, rules: Rules, player: Player) -> str:
    """The race that the player is already in, one where someone waits, or a new one. Bots meet only bots."""
    lock_player(tx, player.id)
    take_lock(tx, "quick races")
    same_rules = deals.c.rules == encode_rules(rules)
    for own in tx.execute(_UNRATED.where(same_rules).join(seats).where(seats.c.player_id == player.id)).all():
        attempts = read_attempts(tx, [own.contest_id], player.id) if own.contest_id else {}
        if all(attempt.status == "playing" for attempt in attempts.values()):
            return str(own.id)
    for match_id in sorted(tx.scalars(_UNSTARTED.where(same_rules, matches.c.created_at > tx.now - _LONGEST_WAIT))):
        tx.execute(select(matches.c.id).filter_by(id=match_id).with_for_update())
        if [waiting.bot for waiting in find_players(tx, seated_ids(tx, match_id)).values()] == [player.bot]:
            take_seat(tx, match_id, player.id)
            return str(match_id)
    return create_race(tx, rules, player.id, "quick", seats=2)


def races_to_attend_to(tx: Transaction) -> tuple[list[str], list[str]]:
    """Those that have waited long enough for a person, and those that are ready to be rated."""
    races = tx.execute(_STAGES, {"now": tx.now}).all()
    overdue = [race.id for race in races if not race.contest_id and tx.now - race.created_at >= WAIT_FOR_A_PERSON]
    return overdue, [race.id for race in races if race.contest_id and not race.is_open]


def fill_seat(tx: Transaction, match_id: str) -> None:
    """Nobody has come, so the house player nearest in rating races."""
    match, players = lock_match(tx, match_id), seated_ids(tx, match_id)
    if not match.contests and (tx.now - match.created_at > _LONGEST_WAIT or match.host_id is None):
        tx.execute(delete(matches).filter_by(id=match_id))
    elif not match.contests and len(players) < match.min_players:
        seat_house_player(tx, match_id, None, nearest_house_level(tx, players[0]))


def rate(tx: Transaction, match_id: str) -> None:
    match = lock_match(tx, match_id)
    if match.status != "finished" or not tx.scalar(select(matches.c.awaits_rating).filter_by(id=match_id)):
        return
    change_match(tx, match_id, awaits_rating=False)
    orders = {
        result.player_id: attempt_of(result).order(match) for result in results_in(tx, [match_id]) if result.league
    }
    if len(orders) >= match.min_players:
        players = find_players(tx, orders)
        ranks = {players[player_id]: sorted(orders.values()).index(order) for player_id, order in orders.items()}
        rate_race(tx, match_id, ranks)
