"""Keeping the solver's work with its game."""

from typing import NamedTuple

from sqlalchemy import select

from app.coaching.tables import analyses
from app.db.dialects import insert_or_change
from app.db.transaction import Transaction
from app.games.queries import latest_finished
from app.games.rows import GameRow, StoredGame
from app.games.service import count_hint, note_par
from klondike_engine.coach.assessment import Assessment
from klondike_engine.coach.hints import Hint
from klondike_engine.coach.review import REVIEW_VERSION, Review
from klondike_engine.rules.notation import Move

_GAMES_IN_PROGRESS = 100
_GAMES_TO_CATCH_UP = 20
_FEWEST_MOVES = 10


class Progress(NamedTuple):
    assessed: list[tuple[GameRow, Assessment]]
    """Oldest first."""
    waiting: list[str]
    """The ids of recent games that have yet to be assessed."""


def rest_of_line(tx: Transaction, stored: StoredGame) -> list[Move]:
    """What remains of the last solver hint's line, if the player has kept to it. Following one line cannot circle."""
    known = tx.execute(select(analyses.c.line_version, analyses.c.line).filter_by(game_id=stored.row.id)).first()
    if known is None or known.line is None:
        return []
    line: list[Move] = known.line.split()
    played = stored.game.log(known.line_version)
    return line[len(played) :] if line[: len(played)] == played else []


def record_hint(tx: Transaction, stored: StoredGame, hint: Hint) -> None:
    count_hint(tx, stored.row.id, stored.row.version)
    if hint.line:
        line = {"line_version": stored.row.version, "line": " ".join(hint.line)}
        insert_or_change(tx, analyses, {"game_id": stored.row.id}, line)


def find_review(tx: Transaction, game_id: str) -> Review | None:
    return _find_reviews(tx, [game_id]).get(game_id)


def _find_reviews(tx: Transaction, game_ids: list[str]) -> dict[str, Review]:
    """One that another version of the coach wrote is worked out again."""
    query = select(analyses.c.game_id, analyses.c.review).filter_by(review_version=REVIEW_VERSION)
    rows = tx.execute(query.where(analyses.c.game_id.in_(game_ids)))
    return {row.game_id: Review.from_json(row.review) for row in rows}


def read_progress(tx: Transaction, player_id: str) -> Progress:
    rows = [
        row
        for row in latest_finished(tx, player_id, _GAMES_IN_PROGRESS, _FEWEST_MOVES)
        if row.embargo_until is None or row.embargo_until <= tx.now
    ]
    reviews = _find_reviews(tx, [row.id for row in rows])
    return Progress(
        [(row, reviews[row.id].assessment) for row in reversed(rows) if row.id in reviews],
        [row.id for row in rows[:_GAMES_TO_CATCH_UP] if row.id not in reviews],
    )


def save_review(tx: Transaction, game_id: str, review: Review) -> None:
    if review.hindsight and review.hindsight.par:
        note_par(tx, game_id, len(review.hindsight.par.win))
    insert_or_change(tx, analyses, {"game_id": game_id}, {"review": review.to_json(), "review_version": REVIEW_VERSION})
