"""Which quick races are rated, and rating each as soon as its outcome is certain."""

from sqlalchemy import func, select

from app.boards.ratings import RATED_PRESETS, count_meetings, is_established, rate_race
from app.clock import DAY, SECOND
from app.contests.queries import unlisted_in
from app.db.transaction import Transaction
from app.matches.queries import of_player, races_to_finish, read_attempts, read_match, read_matches
from app.matches.roster import read_roster
from app.matches.rows import Attempt, Match
from app.matches.schemas import UnratedReason
from app.matches.service import change_match, lock_match
from app.matches.tables import matches, seats
from app.players.queries import Player, find_players
from app.players.service import HOUSE_PLAYERS
from app.rulebook.encoding import decode_rules
from klondike_engine.rules.presets import PRESETS

MEETINGS, MEETINGS_WITHIN = 3, 30 * DAY
# Any longer, and a player could watch how the rival fares before choosing whether to race.
FIRST_MOVE_WITHIN = 45 * SECOND
# Any more, and a player could look at deal after deal, and race only where the house is soon stuck.
ABSENCES_A_DAY = 3

_AWAITING = select(matches.c.id).where(matches.c.awaits_rating).order_by(matches.c.created_at)


def decide_if_rated(tx: Transaction, match_id: str) -> None:
    """As each seat is taken, so that the players know before the deal. The caller holds the lock on quick races."""
    reason = _why_unrated(tx, read_match(tx, match_id))
    change_match(tx, match_id, rated=reason is None, unrated_reason=reason)


def _why_unrated(tx: Transaction, match: Match) -> UnratedReason | None:
    if decode_rules(match.deals[0].rules) not in [PRESETS[preset].rules for preset in RATED_PRESETS]:
        return "rules"
    people = [player for player in read_roster(tx, match.id).seated.values() if not player.house_level]
    pending = {player: _other_rated_races(tx, player, match.id) for player in people}
    if any(races_to_finish(tx, pending[player], player.id) for player in people):
        return "other_race"
    if any(_count_absences(tx, player) >= ABSENCES_A_DAY for player in people):
        return "absences"
    if len(people) < 2:
        return None
    if not all(is_established(tx, player) for player in people):
        return "newcomer"
    one, other = people
    met = count_meetings(tx, one.id, other.id, tx.now - MEETINGS_WITHIN) + len(pending[one] & pending[other])
    return "repeat" if met >= MEETINGS else None


def _other_rated_races(tx: Transaction, player: Player, match_id: str) -> set[str]:
    theirs = _AWAITING.join(seats).where(seats.c.player_id == player.id)
    return set(tx.scalars(theirs.where(matches.c.rated, matches.c.id != match_id)))


def _count_absences(tx: Transaction, player: Player) -> int:
    """From races against the house, lately. Whoever leaves before seeing the cards keeps no seat, and so has none."""
    lately = (matches.c.unrated_reason == "no_show") & (matches.c.created_at > tx.now - DAY)
    called_off = select(matches.c.id).where(of_player(player.id), lately)
    of_the_house = select(func.count()).where(seats.c.match_id.in_(called_off), seats.c.player_id.in_(HOUSE_PLAYERS))
    return tx.execute(of_the_house).scalar_one()


def races_to_settle(tx: Transaction) -> list[str]:
    if not (ids := tx.scalars(_AWAITING).all()):  # this is asked twice a second, and mostly finds none
        return []
    races = [race for race in read_matches(tx, ids).values() if race.contests]
    attempts = read_attempts(tx, [race.id for race in races])
    return [race.id for race in races if _is_due(race, attempts[race.id], tx.now)]


def _is_due(race: Match, attempts: dict[str, Attempt], now: int) -> bool:
    if not race.rated:
        return race.status == "finished"
    if _has_no_show(race, attempts, now):
        return True
    is_decided = race.status == "finished" or any(attempt.status == "won" for attempt in attempts.values())
    return is_decided and not _yet_to_move(attempts)


def _yet_to_move(attempts: dict[str, Attempt]) -> bool:
    """Whoever gives up has seen the cards, and so has raced."""
    people = (attempt for player_id, attempt in attempts.items() if player_id not in HOUSE_PLAYERS)
    return any(not attempt.moves and attempt.status != "resigned" for attempt in people)


def _has_no_show(race: Match, attempts: dict[str, Attempt], now: int) -> bool:
    is_late = now >= race.contests[0].opens_at + FIRST_MOVE_WITHIN
    return len(attempts) < race.min_players or (is_late and _yet_to_move(attempts))


def settle(tx: Transaction, match_id: str) -> None:
    """Rate a race, or call its rating off. Any number of servers may try."""
    race = lock_match(tx, match_id)
    attempts = read_attempts(tx, [match_id])[match_id]
    if not tx.scalar(_AWAITING.filter_by(id=match_id)) or not _is_due(race, attempts, tx.now):
        return
    if race.rated and _has_no_show(race, attempts, tx.now):
        change_match(tx, match_id, rated=False, unrated_reason="no_show")
    elif race.rated and not unlisted_in(tx, [match_id]):
        orders = sorted(attempt.order(race) for attempt in attempts.values())
        ranks = {player: orders.index(attempts[key].order(race)) for key, player in find_players(tx, attempts).items()}
        rate_race(tx, match_id, decode_rules(race.deals[0].rules).preset, ranks)
        change_match(tx, match_id, awaits_rating=False)
    else:
        change_match(tx, match_id, awaits_rating=False, rated=False)
