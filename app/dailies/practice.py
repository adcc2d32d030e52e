"""Playing a daily unranked."""

from app.contests.embargo import embargoed
from app.contests.queries import find_result
from app.contests.rows import Contest
from app.dailies.schemas import Practice
from app.db.transaction import Transaction
from app.games.rows import StoredGame
from app.games.store import begin_games, deal_of
from app.games.unranked import find_unfinished
from app.players.service import lock_player


def practise(tx: Transaction, player_id: str, contest: Contest, choice: Practice) -> tuple[StoredGame, bool]:
    """A further try or, after the close, a game from the archive; and whether it is new."""
    lock_player(tx, player_id)
    if tx.now >= contest.closes_at:
        deal = deal_of(contest, "chosen")._replace(seed_is_secret=False)
    elif find_result(tx, contest.id, player_id):
        deal = deal_of(contest, "retry")._replace(dealt_before=True)
    else:
        raise embargoed(contest.closes_at)
    if choice.resume and (unfinished := find_unfinished(tx, player_id, contest.id)):
        return unfinished, False
    return begin_games(tx, [player_id], deal._replace(daily=contest.id), wait_for_move=choice.wait_for_move)[0], True
