"""Beginning and ending games, inside the caller's transaction."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, insert, update

from app.clock import local_date_of
from app.contests.embargo import embargo_on
from app.contests.fair_play import is_too_fast
from app.contests.rows import Contest, Result
from app.contests.service import record_results
from app.db.ids import new_id
from app.db.transaction import Transaction
from app.games.rows import GameRow, LoggedMove, Origin, Status, StoredGame
from app.games.tables import games, moves
from app.players.queries import get_player
from app.rulebook.encoding import decode_rules, encode_rules
from klondike_engine.coach.finishing import finishing_moves
from klondike_engine.rules.cards import Cards
from klondike_engine.rules.game import MAX_MOVES_IN_GAME, Game
from klondike_engine.rules.notation import Move
from klondike_engine.rules.ruleset import Rules
from klondike_engine.scouting import shows_every_card

_CHANGE = update(games).filter_by(id=bindparam("game_id"))
_PROGRESS = ("version", "cards", "face_down")
_CHANGING = (*_PROGRESS, "status", "clock_ms", "clock_since", "was_paused", "active_at", "finished_at")


class Deal(NamedTuple):
    rules: Rules
    deck: Cards
    origin: Origin
    seed: str | None = None
    seed_is_secret: bool = True
    opening: Sequence[Move] = ()
    """Moves that are already made when the game begins."""
    setup: Sequence[Move] = ()
    """Moves before those, which are not logged and cannot be undone."""
    dealt_before: bool = False
    """Whether the server chose a seed that it ships with, or has given out already."""
    daily: str | None = None
    """The contest of the daily that it plays unranked."""
    grade: str | None = None


def deal_of(contest: Contest, origin: Origin) -> Deal:
    return Deal(decode_rules(contest.rules), tuple(contest.deck.split()), origin, contest.seed)


def begin_games(
    tx: Transaction,
    player_ids: Sequence[str],
    deal: Deal,
    contest: Contest | None = None,
    *,
    wait_for_move: bool = False,
    game_id: str | None = None,
    age_ms: int = 0,
) -> list[StoredGame]:
    """One for each player. A contest's game never pauses, and expires when the contest closes."""
    game, deck = Game.set_up(deal.rules, deal.deck, deal.setup).play_all(deal.opening), " ".join(deal.deck)
    opens_at = contest.opens_at if contest and contest.common_start else None
    begins = opens_at or tx.now
    pattern = GameRow(
        id="",
        player_id="",
        rules=encode_rules(deal.rules),
        deck=deck,
        setup=" ".join(deal.setup) or None,
        seed=deal.seed,
        seed_is_secret=deal.seed_is_secret,
        dealt_before=deal.dealt_before,
        origin=deal.origin,
        contest=contest.id if contest else None,
        daily=deal.daily,
        status="playing",
        version=game.version,
        opening_moves=game.version,
        cards=game.position.cards_home,
        face_down=game.position.face_down,
        hints=0,
        was_paused=False,
        clock_ms=0,
        clock_since=None if wait_for_move else begins,
        created_at=begins - age_ms,
        active_at=begins,
        finished_at=None,
        opens_at=opens_at,
        deadline=contest.closes_at if contest else None,
        embargo_until=embargo_on(tx, deck),
    )
    rows = [pattern._replace(id=game_id or new_id(), player_id=player_id) for player_id in player_ids]
    shared = {name: value for name, value in pattern._asdict().items() if name in games.c}
    shared |= {"grade": deal.grade, "scout_check_at": pattern.embargo_until if pattern.is_further_try else None}
    tx.execute(
        insert(games), [shared | {"id": row.id, "player_id": row.player_id, "check_at": row.expires_at} for row in rows]
    )
    for row in rows:
        log_moves(tx, row.id, _all_at(game, since=0, elapsed_ms=0))
    return [StoredGame(row, game, tx.now) for row in rows]


def play_logged(tx: Transaction, locked: StoredGame, made: Sequence[LoggedMove]) -> StoredGame:
    """For a house player, whose moves come with their times."""
    if not made:
        return locked
    row, game = locked.row, locked.game.play_all(entry.move for entry in made)
    row = row.reached(game, row.created_at + made[-1].elapsed_ms)
    log_moves(tx, row.id, made)
    save_row(tx, row)
    return StoredGame(row, game, locked.now)


def save_row(tx: Transaction, row: GameRow) -> None:
    tx.execute(_CHANGE, _changes(row))


def end_games(tx: Transaction, locked: Iterable[StoredGame]) -> dict[str, StoredGame]:
    """The one way that games end: won, else expired if overdue, else resigned. Returns them by id.

    A transaction calls this once, for all its games, so that it takes the contests' locks in order.
    """
    ended = [_end(tx, stored) for stored in locked]
    if ended:
        finals = [
            _changes(row)
            | {
                "check_at": None,
                "final_moves": game.version,
                "final_score": game.score(row.clock_ms),
                "final_undos": game.undos,
            }
            for row, game, _ in ended
        ]
        tx.execute(_CHANGE, finals)
    for row in (stored.row for stored in ended if stored.row.is_further_try):
        zone = get_player(tx, row.player_id).time_zone
        local_date = local_date_of(tx.now, zone) if zone else None
        tx.execute(_CHANGE, {"game_id": row.id, "local_date": local_date, "scout_check_at": tx.now})
    if results := [result_of(stored, stored.row.contest) for stored in ended if stored.row.contest]:
        # A contest's last finisher closes it, and so ends the embargo.
        closes = {contest.id: contest.closes_at for contest in record_results(tx, results).values() if contest.secret}
        ended = [
            StoredGame(row._replace(embargo_until=closes.get(row.contest)) if row.contest else row, game, now)
            for row, game, now in ended
        ]
    return {stored.row.id: stored for stored in ended}


def _changes(row: GameRow) -> dict[str, object]:
    return {"game_id": row.id} | {name: getattr(row, name) for name in _CHANGING}


def _end(tx: Transaction, stored: StoredGame) -> StoredGame:
    row, game, now = stored
    finished_at, elapsed_ms = now, row.elapsed_ms(now)
    if is_overdue := row.is_overdue(now):
        # The week for which a casual game lay idle is not playing time.
        finished_at, elapsed_ms = row.expires_at, row.elapsed_ms(row.deadline or row.active_at)
        # A game that plays itself from here is as good as won, so running out of time does not lose it.
        rest = finishing_moves(game) or []
        if game.version + len(rest) <= MAX_MOVES_IN_GAME:
            game = game.play_all(rest)
            log_moves(tx, row.id, _all_at(game, row.version, elapsed_ms))
    status: Status = "won" if game.is_won else "expired" if is_overdue else "resigned"
    row = row.reached(game, row.active_at)._replace(status=status)
    return StoredGame(row._replace(clock_ms=elapsed_ms, clock_since=None, finished_at=finished_at), game, now)


def _all_at(game: Game, since: int, elapsed_ms: int) -> list[LoggedMove]:
    return [LoggedMove(number, move, elapsed_ms) for number, move in enumerate(game.log(since), since + 1)]


def log_moves(tx: Transaction, game_id: str, made: Sequence[LoggedMove]) -> None:
    if made:
        tx.execute(insert(moves), [{"game_id": game_id, **entry._asdict()} for entry in made])


def result_of(stored: StoredGame, contest_id: str) -> Result:
    row, game, _ = stored
    assert row.finished_at is not None
    return Result(
        contest_id=contest_id,
        player_id=row.player_id,
        game_id=row.id,
        finished_at=row.finished_at,
        won=game.is_won,
        cards=row.cards,
        score=game.score(row.clock_ms),
        moves=game.version,
        undos=game.undos,
        elapsed_ms=row.clock_ms,
        flagged=is_too_fast(game, row.clock_ms),
        check_at=row.finished_at if row.contest and shows_every_card(game) else None,
    )
