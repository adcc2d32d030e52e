"""Checking ranked games for scouting, one at a time, in the background."""

import json

from sqlalchemy import delete, select

from app.clock import DAY, MINUTE
from app.contests import flags
from app.contests.queries import closes_after
from app.contests.rows import Result
from app.db.database import Database
from app.db.dialects import insert_new
from app.db.transaction import Transaction
from app.games.queries import find_rows, game_exists, game_ids_of, in_open_contests, load_cards, read_log
from app.games.rows import GameRow
from app.games.unranked import next_try_to_check, note_try_checked
from app.moderation.judging import Stored, Subject, copies_among, encode, judge
from app.moderation.tables import choices
from app.players.queries import get_player
from app.scheduling.long_work import run_long
from app.scheduling.solver_pool import SolverPool
from app.settings import Settings
from klondike_engine.scouting import Finding, choices_in

SOLVER_SECONDS = 1.0

_CLAIM = 2 * MINUTE
_NEIGHBOURS = 1000  # on each side, in time
_CHOICES_KEPT = 30 * DAY


class ScoutingCheck:
    def __init__(self, database: Database, solver: SolverPool, settings: Settings) -> None:
        self._database = database
        self._solver = solver
        self._budget = settings.budget(SOLVER_SECONDS, "background")

    async def catch_up(self) -> None:
        database = self._database
        while further_try := await database.read(next_try_to_check):
            await _count_as_scout(database, further_try)
            await database.write(note_try_checked, further_try)
        while result := await database.read(flags.next_to_check):
            until = database.clock() + _CLAIM
            if await database.write(flags.move_check, result, until):
                await self._check(result._replace(check_at=until))

    async def _check(self, result: Result) -> None:
        database = self._database
        finding, copies = None, list[str]()
        if subject := await database.read_long(_read_subject, result.game_id or ""):
            earlier, later = await _store_among_others(database, result.contest_id, subject)
            finding, copies = await self._solver.run(
                judge, subject, earlier, later, self._budget, owner="scouting", lane="background"
            )
        await database.write(_finish, result, finding, copies)


async def keep_nameless_choices(database: Database, player_id: str) -> None:
    """Before a player's games are deleted. A scout could otherwise hide a repeat by deleting the guest."""
    for row in await database.read(in_open_contests, player_id):
        await _count_as_scout(database, row)
    await database.write(_drop_closed_choices_of, player_id)


async def _count_as_scout(database: Database, row: GameRow) -> None:
    """Keep a game's choices without judging it, and check again the games that repeat it."""
    if (contest_id := row.contest or row.daily) and (subject := await database.read_long(_read_subject, row.id)):
        _, later = await _store_among_others(database, contest_id, subject)
        await database.write(flags.check_again, contest_id, await run_long(copies_among, subject, later))


async def _store_among_others(database: Database, contest_id: str, subject: Subject) -> tuple[Stored, Stored]:
    """The earlier games, and the later ones that may have been judged without this one."""
    # Stored before the others are read, so that of two games checked at once, one sees the other.
    is_new = await database.write(_store_choices, contest_id, subject)
    earlier, later = await database.read_long(_neighbours, contest_id, subject)
    return earlier, later if is_new else []


def _read_subject(tx: Transaction, game_id: str) -> Subject | None:
    row = find_rows(tx, [game_id]).get(game_id)
    if row is None or (player := get_player(tx, row.player_id)).house_level:
        return None
    game = load_cards(tx, row).game
    if (own := choices_in(game)) is None:
        return None
    shown_at = row.created_at + read_log(tx, row, own.last_move - 1)[0].elapsed_ms
    return Subject(row.id, game, own._replace(knew_deal=row.is_further_try), shown_at, game.is_won and not player.bot)


def _store_choices(tx: Transaction, contest_id: str, subject: Subject) -> bool:
    row = {"game_id": subject.game_id, "contest_id": contest_id, "shown_at": subject.shown_at}
    first = insert_new(tx, choices).returning(choices.c.game_id)
    return tx.execute(first, row | {"choices": encode(subject.choices)}).first() is not None


def _neighbours(tx: Transaction, contest_id: str, subject: Subject) -> tuple[Stored, Stored]:
    """The games that saw their last card before this one did, oldest first, and those that saw it after."""
    others = select(choices.c.game_id, choices.c.choices).filter_by(contest_id=contest_id).limit(_NEIGHBOURS)
    others, shown_at = others.where(choices.c.game_id != subject.game_id), choices.c.shown_at
    before = tx.execute(others.where(shown_at <= subject.shown_at).order_by(shown_at.desc())).all()
    after = tx.execute(others.where(shown_at > subject.shown_at).order_by(shown_at)).all()
    return [(row[0], row[1]) for row in reversed(before)], [(row[0], row[1]) for row in after]


def _finish(tx: Transaction, result: Result, finding: Finding | None, copies: list[str]) -> None:
    if finding:
        flags.store_finding(tx, result, json.dumps(finding._asdict()))
    if copies:
        flags.check_again(tx, result.contest_id, copies)
    flags.move_check(tx, result, None)


def _drop_closed_choices_of(tx: Transaction, player_id: str) -> None:
    is_theirs = choices.c.game_id.in_(game_ids_of(player_id))
    tx.execute(delete(choices).where(is_theirs, ~closes_after(choices.c.contest_id, tx.now)))


def drop_old_choices(tx: Transaction, size: int) -> bool:
    """A deleted game's go at the close."""
    is_nameless = ~game_exists(choices.c.game_id) & ~closes_after(choices.c.contest_id, tx.now)
    old = select(choices.c.game_id).where((choices.c.shown_at < tx.now - _CHOICES_KEPT) | is_nameless).limit(size)
    return tx.execute(delete(choices).where(choices.c.game_id.in_(old))).rowcount == size
