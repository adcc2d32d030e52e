"""A player's notices: those that were stored, and those of a review or a challenge, which hold only for a time."""

from datetime import timedelta

from app.clock import date_of
from app.contests.queries import find_contests
from app.dailies.days import DAILY_RULES, Day
from app.db.transaction import Transaction
from app.errors import NotFoundError
from app.games.queries import reviews_seen
from app.games.service import note_review_seen
from app.matches.rivals import challenge_notices, dismiss_challenge
from app.players.notices import Notice, dismiss, list_notices
from app.players.queries import Player
from klondike_engine.messages import Message

_DAYS_OF_NEWS = 14


def read_notices(tx: Transaction, player: Player) -> list[Notice]:
    """Newest first."""
    found = [*list_notices(tx, player.id), *_open_reviews(tx, player)]
    found += [] if player.banned else challenge_notices(tx, player.id)
    return sorted(found, key=lambda notice: notice.created_at, reverse=True)


def dismiss_notice(tx: Transaction, player: Player, notice_id: str) -> None:
    if any(notice.id == notice_id for notice in _open_reviews(tx, player)):
        note_review_seen(tx, notice_id)
    elif not (dismiss(tx, player.id, notice_id) or dismiss_challenge(tx, player.id, notice_id)):
        raise NotFoundError(Message("There is no such notice."))


def _open_reviews(tx: Transaction, player: Player) -> list[Notice]:
    """Only the latest of each rule set, so that they never pile up. Each has the id of its game."""
    dates = (date_of(tx.now) - timedelta(days=ago) for ago in range(_DAYS_OF_NEWS, 0, -1))
    recent = [Day(day, rules).contest_id for day in dates for rules in DAILY_RULES]
    played = {} if player.banned else reviews_seen(tx, player.id, recent)
    closed = [contest for _, contest in sorted(find_contests(tx, played).items()) if contest.closes_at <= tx.now]
    return [
        Notice(played[contest.id].game_id, contest.closes_at, "review_open", None, None, contest.id)
        for contest in {contest.rules: contest for contest in closed}.values()
        if not played[contest.id].is_seen
    ]
