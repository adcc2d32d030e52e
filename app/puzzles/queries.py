"""Reading puzzles, tries and players' standings."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, exists, func, select

from app.boards.ratings import Skill
from app.db.transaction import Transaction, select_fields
from app.errors import NotFoundError
from app.games.rows import StoredGame
from app.puzzles.rows import LEVELS, Choice, Standing, StoredPuzzle, Try
from app.puzzles.tables import puzzle_players, puzzle_tries, puzzles
from klondike_engine.coach.themes import Theme
from klondike_engine.messages import Message
from klondike_engine.puzzles.lessons import course
from klondike_engine.puzzles.puzzle import Puzzle, name_of

_PUBLIC = puzzles.c.owner_id.is_(None)
_PUZZLES = select(*puzzles.c["id", "owner_id", "puzzle", "mu", "sigma"])


def get_puzzle(tx: Transaction, puzzle_id: str, player_id: str, *, lock: bool = False) -> StoredPuzzle:
    """One from another player's game is not found."""
    query = _PUZZLES.where(puzzles.c.id == puzzle_id, _PUBLIC | (puzzles.c.owner_id == player_id))
    found = tx.first(StoredPuzzle.of, query.with_for_update(key_share=True) if lock else query)
    if found is None:
        raise NotFoundError(Message("There is no such puzzle."))
    return found


def texts_of(tx: Transaction, ids: Collection[str]) -> dict[str, str]:
    """By id, for those that are stored with their theme."""
    query = select(puzzles.c.id, puzzles.c.puzzle).where(puzzles.c.id.in_(ids), puzzles.c.theme.is_not(None))
    return {row.id: row.puzzle for row in tx.execute(query)}


def without_theme(tx: Transaction, limit: int) -> list[StoredPuzzle]:
    return tx.all(StoredPuzzle.of, _PUZZLES.where(puzzles.c.theme.is_(None)).limit(limit))


def count_public(tx: Transaction) -> int:
    return tx.execute(select(func.count()).select_from(puzzles).where(_PUBLIC)).scalar_one()


def most_tried(tx: Transaction) -> int:
    return tx.scalar(select(func.max(puzzle_players.c.tried))) or 0


def _untried(player_id: str) -> ColumnElement[bool]:
    return ~exists().where(puzzle_tries.c.puzzle_id == puzzles.c.id, puzzle_tries.c.player_id == player_id)


def _fitting(choice: Choice) -> list[ColumnElement[bool]]:
    conditions = [puzzles.c.theme == choice.theme] if choice.theme else []
    if choice.level:
        least, beyond = (Skill.shown_as(rating, 0).mu for rating in LEVELS[choice.level])
        conditions += [puzzles.c.mu >= least, puzzles.c.mu < beyond]
    return conditions


def count_untried(tx: Transaction, player_id: str, choice: Choice) -> dict[Theme, int]:
    query = select(puzzles.c.theme, func.count().label("untried")).where(
        _PUBLIC, _untried(player_id), *_fitting(choice)
    )
    return {row.theme: row.untried for row in tx.execute(query.group_by(puzzles.c.theme))}


def nearest_untried(tx: Transaction, player_id: str, choice: Choice, mu: float, limit: int) -> list[StoredPuzzle]:
    untried = _PUZZLES.where(_PUBLIC, _untried(player_id), *_fitting(choice)).limit(limit)
    above = tx.all(StoredPuzzle.of, untried.where(puzzles.c.mu >= mu).order_by(puzzles.c.mu))
    below = tx.all(StoredPuzzle.of, untried.where(puzzles.c.mu < mu).order_by(puzzles.c.mu.desc()))
    return sorted(above + below, key=lambda stored: abs(stored.skill.mu - mu))[:limit]


def own_untried(tx: Transaction, player_id: str, limit: int) -> list[StoredPuzzle]:
    return tx.all(StoredPuzzle.of, _PUZZLES.filter_by(owner_id=player_id).where(_untried(player_id)).limit(limit))


def latest_tries(tx: Transaction, player_id: str, limit: int | None) -> list[Try]:
    query = select(puzzle_tries).filter_by(player_id=player_id).order_by(puzzle_tries.c.number.desc())
    return tx.all(Try, query.limit(limit))


def find_open_try(tx: Transaction, player_id: str, choice: Choice) -> Try | None:
    """A rated try waits while the player does others, so that choosing is no way to skip it."""
    query = select(puzzle_tries).filter_by(player_id=player_id, ending=None, rated=choice.rated).join(puzzles)
    return tx.first(Try, query.where(*_fitting(choice)).order_by(puzzle_tries.c.number.desc()).limit(1))


def count_rated(tx: Transaction, player_id: str) -> int:
    """Of the player's tries that are over."""
    query = select(func.count(puzzle_tries.c.ending)).filter_by(player_id=player_id, rated=True)
    return tx.execute(query).scalar_one()


def find_try(tx: Transaction, player_id: str, *puzzle_ids: str) -> Try | None:
    return tx.first(
        Try, select(puzzle_tries).filter_by(player_id=player_id).where(puzzle_tries.c.puzzle_id.in_(puzzle_ids))
    )


def puzzle_behind(tx: Transaction, stored: StoredGame) -> tuple[Puzzle, Try | None]:
    """What a game or a retry of it was set up from and, unless that is a lesson, the player's rated try."""
    row, game, _ = stored
    lessons = (lesson for lesson in course().values() if row.origin == "lesson" and lesson.deck == game.deck)
    if lesson := next(lessons, None):
        return lesson, None
    names = [name_of(game.rules, game.deck, row.setup_moves, owner) for owner in ("", row.player_id)]
    if row.origin == "puzzle" and (tried := find_try(tx, row.player_id, *names)):
        return get_puzzle(tx, tried.puzzle_id, row.player_id).puzzle, tried
    raise NotFoundError(Message("This game is not a puzzle."))


def standing_of(tx: Transaction, player_id: str) -> Standing:
    query = select_fields(puzzle_players, Standing._fields).filter_by(player_id=player_id)
    return tx.first(Standing, query) or Standing()


def awaiting_search(tx: Transaction, limit: int) -> list[str]:
    return list(tx.scalars(select(puzzle_players.c.player_id).where(puzzle_players.c.awaits_search).limit(limit)))
