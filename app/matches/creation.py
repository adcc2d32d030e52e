"""Making a match of each kind."""

from collections.abc import Sequence

from sqlalchemy import bindparam, insert, select, update

from app.codes import new_code
from app.contests.queries import find_result
from app.contests.rows import Contest
from app.contests.service import open_contests, record_results
from app.db.dialects import upsert
from app.db.ids import new_id
from app.db.transaction import Transaction
from app.errors import ConflictError, ForbiddenError, InvalidError
from app.games.queries import get_game
from app.games.rows import PRACTICE, StoredGame
from app.games.store import Deal, result_of
from app.groups.service import get_group
from app.matches.kinds import KINDS
from app.matches.queries import RACE_MINUTES, newest_matches, read_match
from app.matches.roster import seated_ids
from app.matches.rows import Match
from app.matches.schedule import Slot, window_of
from app.matches.schemas import MAX_SEATS, Kind, NewMatch
from app.matches.service import change_match, lock_match, take_seat
from app.matches.tables import deals, matches
from app.matches.timetable import ROUND_MINUTES, ROUNDS, Arena
from app.players.service import lock_player
from app.rulebook.encoding import decode_rules, encode_rules
from klondike_engine.messages import Message
from klondike_engine.rules.ruleset import Rules

MAX_RACERS = 16


def _insert(
    tx: Transaction, kind: Kind, choice: NewMatch, host_id: str, rules: Sequence[Rules], marks: str = ""
) -> Match:
    lock_player(tx, host_id)
    if choice.group_id is not None:
        get_group(tx, choice.group_id, host_id)
    _insert_rows(tx, match_id := new_id(), kind, choice, rules, host_id=host_id, maker_marks=marks)
    if choice.host_plays:
        take_seat(tx, match_id, host_id)
    return read_match(tx, match_id)


def _insert_rows(
    tx: Transaction, match_id: str, kind: Kind, choice: NewMatch, rules: Sequence[Rules], **more: object
) -> None:
    """The first of an id wins."""
    is_live = choice.pace == "live"
    row = {
        "id": match_id,
        "kind": kind,
        **KINDS[kind]._asdict(),
        "code": new_code(),
        "name": choice.name,
        "pace": "live" if is_live else "own_time",
        "ranked_by": choice.by or ("time" if is_live else "score"),
        "best": choice.best,
        "seats": choice.seats,
        "minutes": choice.minutes or (RACE_MINUTES if is_live else None),
        "host_seen_at": tx.now,
        "created_at": tx.now,
        "group_id": choice.group_id,
        "maker_marks": "",
    }
    first = upsert(tx.dialect.name, matches).on_conflict_do_nothing(index_elements=matches.primary_key)
    numbered = [{"match_id": match_id, "number": n, "rules": encode_rules(each)} for n, each in enumerate(rules, 1)]
    if tx.execute(first.returning(matches.c.id), row | more).first():
        tx.execute(insert(deals), numbered)


def contest_for(match: Match, number: int, deal: Deal, opens_at: int, closes_at: int) -> Contest:
    cards = encode_rules(deal.rules), " ".join(deal.deck), deal.seed
    return Contest(match.contest_id(number), *cards, opens_at, closes_at, seats=match.seats)


def open_deals(tx: Transaction, match: Match, contests: dict[int, Contest]) -> None:
    open_contests(tx, list(contests.values()))
    numbered = [{"deal": number, "contest_id": contest.id} for number, contest in contests.items()]
    tx.execute(update(deals).filter_by(match_id=match.id, number=bindparam("deal")), numbered)


def create_match(tx: Transaction, choice: NewMatch, host_id: str, slots: list[Slot], dealt: list[Deal]) -> str:
    """`dealt` has a deal for each slot of an own-time match, and none for a live one."""
    match = _insert(tx, "match", choice, host_id, [slot.rules for slot in slots])
    if dealt:
        pairs = enumerate(zip(slots, dealt, strict=True), 1)
        open_deals(
            tx, match, {n: contest_for(match, n, deal, slot.opens_at, slot.closes_at) for n, (slot, deal) in pairs}
        )
    return match.id


def create_race(tx: Transaction, rules: Rules, host_id: str, kind: Kind = "race", seats: int = MAX_RACERS) -> str:
    if rules.thoughtful:
        message = Message("A race cannot be thoughtful: with every card shown, a solver would win it.")
        raise InvalidError("invalid_rules", message)
    choice = NewMatch.model_validate({"pace": "live", "seats": seats})
    return _insert(tx, kind, choice, host_id, [rules]).id


def create_arena(tx: Transaction, arena: Arena) -> None:
    choice = NewMatch.model_validate({"pace": "live", "seats": MAX_SEATS, "minutes": ROUND_MINUTES})
    _insert_rows(tx, arena.id, "arena", choice, [arena.rules] * ROUNDS, starts_at=arena.starts_at)


def open_rematch(tx: Transaction, race_id: str, player_id: str) -> str:
    """The id of the race to join. The first racer to ask hosts a new one under the same rules."""
    lock_player(tx, player_id)
    race = lock_match(tx, race_id)
    if not race.first_win or player_id not in seated_ids(tx, race_id):
        raise ForbiddenError("not_a_racer", Message("Only those who raced can ask for a rematch."))
    if race.status != "finished":
        raise ConflictError("race_not_finished", Message("A rematch can begin once this race is finished."))
    rematch_id: str | None = tx.scalar(select(matches.c.id).filter_by(id=race.rematch_id))
    if rematch_id is None:
        rematch_id = create_race(tx, decode_rules(race.deals[0].rules), player_id)
        change_match(tx, race_id, rematch_id=rematch_id)
    return rematch_id


def create_challenge(tx: Transaction, choice: NewMatch, game_id: str, maker_id: str) -> str:
    """Asking again, with no other choice made, gives the same challenge while it is open."""
    given = choice.model_dump(exclude_defaults=True).keys()
    if given & {"rules", "deals", "best", "host_plays"} or choice.pace == "live":
        message = Message("A challenge is one deal in own time, under its game's rules, and its maker has played.")
        raise InvalidError("invalid_request", message)
    lock_player(tx, maker_id)
    stored = get_game(tx, game_id, maker_id).require_revealed()
    if stored.row.origin in PRACTICE:
        raise InvalidError("invalid_request", Message("A puzzle or a lesson cannot be made into a challenge."))
    if given == {"from_game"} and (earlier := _open_challenge_on(tx, stored)) is not None:
        return earlier
    match = _insert(tx, "challenge", choice, maker_id, [stored.game.rules], " ".join(_marks(stored)))
    deal = Deal(stored.game.rules, stored.game.deck, "challenge")
    contest = contest_for(match, 1, deal, *window_of(1, None, choice.closes_at, tx.now))._replace(secret=False)
    open_deals(tx, match, {1: contest})
    record_results(tx, [result_of(stored, contest.id)])
    return match.id


def _open_challenge_on(tx: Transaction, stored: StoredGame) -> str | None:
    made = (matches.c.host_id == stored.row.player_id) & (matches.c.kind == "challenge")
    for match in newest_matches(tx, made, active=True, before=None, limit=20):
        result = find_result(tx, match.contest_id(1), stored.row.player_id)
        if result and result.game_id == stored.row.id and result.finish_number == 1:
            return match.id
    return None


def _marks(stored: StoredGame) -> list[str]:
    row = stored.row
    marks = {
        "chosen": row.origin == "chosen",
        "retried": row.origin == "retry",
        "hinted": row.hints,
        "paused": row.was_paused,
        "offline": row.origin == "offline",
    }
    return [mark for mark, applies in marks.items() if applies]
