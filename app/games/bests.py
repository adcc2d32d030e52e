"""A player's best games of one deal. They are worked out from the games, and so go wherever those go."""

from sqlalchemy import ColumnElement, case, func, select

from app.contests.queries import is_hidden
from app.db.transaction import Transaction
from app.games.queries import GAME_ROWS, IS_ON_RECORD
from app.games.rows import GameRow
from app.games.schemas import DealBests
from app.games.tables import games

# An offline game's times are the browser's word.
_IS_A_TRY = (
    games.c.finished_at.is_not(None)
    & (games.c.opening_moves == 0)
    & (games.c.final_moves > 0)
    & (games.c.origin != "offline")
    & IS_ON_RECORD
    & ~is_hidden(games.c.contest, games.c.player_id)
)
_IS_WON, _IS_UNAIDED = games.c.status == "won", games.c.hints == 0
_BESTS = select(
    func.count().label("tries"),
    func.count().filter(_IS_WON).label("wins"),
    func.max(games.c.cards).filter(_IS_UNAIDED).label("most_cards"),
    func.min(games.c.clock_ms).filter(_IS_WON, _IS_UNAIDED, ~games.c.was_paused).label("best_time_ms"),
    func.min(games.c.final_moves).filter(_IS_WON, _IS_UNAIDED).label("fewest_moves"),
    func.max(games.c.final_score).filter(_IS_UNAIDED).label("best_score"),
).where(_IS_A_TRY)


def _same_deal(row: GameRow) -> ColumnElement[bool]:
    return (games.c.deck == row.deck) & (games.c.player_id == row.player_id) & (games.c.rules == row.rules)


def bests_on_deal(tx: Transaction, row: GameRow) -> DealBests:
    return tx.all(DealBests, _BESTS.where(_same_deal(row)))[0]


def bests_on_repeated_deals(tx: Transaction, player_id: str) -> dict[str, DealBests]:
    """By the id of one game of each. Its deck may still be a secret."""
    theirs = _BESTS.add_columns(func.min(games.c.id).label("game_id")).where(games.c.player_id == player_id)
    repeated = theirs.group_by(games.c.deck, games.c.rules).having(func.count() > 1)
    return dict(tx.all(lambda game_id, **bests: (game_id, DealBests(**bests)), repeated))


def best_before(tx: Transaction, row: GameRow) -> GameRow | None:
    """Of those over when this one began: the most cards, then with no hint or pause, then the quickest."""
    earlier = GAME_ROWS.where(_same_deal(row), _IS_A_TRY, games.c.id != row.id, games.c.finished_at <= row.created_at)
    had_help = case((_IS_UNAIDED & ~games.c.was_paused, 0), else_=1)
    # Of games that were given up, the one that turned up more cards got further.
    face_down = case((_IS_WON, 0), else_=games.c.face_down).nulls_last()
    order = (games.c.cards.desc(), face_down, had_help, games.c.clock_ms, games.c.id)
    return tx.first(GameRow, earlier.order_by(*order).limit(1))
