"""Challenging one player: a match of one fresh deal, of which they are told. They have no seat until they join."""

from sqlalchemy import insert, select, update

from app.db.transaction import Transaction
from app.games.store import Deal
from app.matches.creation import create_match
from app.matches.queries import is_unfinished
from app.matches.schedule import schedule_of
from app.matches.schemas import NewMatch
from app.matches.tables import matches, rivals, seats
from app.players.notices import Notice
from app.players.queries import find_players, is_banned
from app.players.service import lock_player

_MOST_NOTICES = 3  # so that a crowd of challengers cannot bury the rest
_CHALLENGES = select(matches.c.id, matches.c.host_id, matches.c.created_at).join(rivals)


def open_challenge_to(tx: Transaction, rival_id: str, host_id: str) -> str | None:
    between = (rivals.c.player_id == rival_id, matches.c.host_id == host_id)
    match_id: str | None = tx.scalar(_CHALLENGES.where(*between, is_unfinished(tx.now)))
    return match_id


def challenge_rival(tx: Transaction, rival_id: str, host_id: str, choice: NewMatch, deal: Deal) -> str:
    """Asking again gives the same match while it is open, so that nobody is told twice."""
    lock_player(tx, host_id)
    if (match_id := open_challenge_to(tx, rival_id, host_id)) is None:
        match_id = create_match(tx, choice, host_id, schedule_of(choice, tx.now), [deal])
        tx.execute(insert(rivals), {"match_id": match_id, "player_id": rival_id, "dismissed": False})
    return match_id


def challenge_notices(tx: Transaction, player_id: str) -> list[Notice]:
    """Each has the id of its match. They are not stored, and so keep no name of a challenger who has gone."""
    has_joined = matches.c.id.in_(select(seats.c.match_id).filter_by(player_id=player_id))
    theirs = _CHALLENGES.where(rivals.c.player_id == player_id, ~rivals.c.dismissed, ~has_joined)
    standing = theirs.where(is_unfinished(tx.now), matches.c.host_id.is_not(None), ~is_banned(matches.c.host_id))
    rows = tx.execute(standing.order_by(matches.c.created_at.desc()).limit(_MOST_NOTICES)).all()
    hosts = find_players(tx, [row.host_id for row in rows])
    return [
        Notice(row.id, row.created_at, "challenged", host.name, None, None)
        for row in rows
        if not (host := hosts[row.host_id]).deleted
    ]


def dismiss_challenge(tx: Transaction, player_id: str, match_id: str) -> bool:
    """Whether there was such a notice."""
    theirs = update(rivals).filter_by(match_id=match_id, player_id=player_id, dismissed=False)
    return tx.execute(theirs.values(dismissed=True)).rowcount == 1


def challenges_received(tx: Transaction, player_id: str) -> dict[str, bool]:
    """Whether each was dismissed, by the id of its match."""
    return {row.match_id: row.dismissed for row in tx.execute(select(rivals).filter_by(player_id=player_id))}
