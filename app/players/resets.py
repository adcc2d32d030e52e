"""A moderator who hands out a recovery code could use it too. So it must be worth nothing once its player moderates."""

from sqlalchemy import select, update

from app.db.transaction import Transaction
from app.players.identities import drop_identities_since
from app.players.queries import NO_SECRET
from app.players.service import change_player
from app.players.tables import players
from app.players.tokens import revoke_all_tokens


def note_reset(tx: Transaction, player_id: str) -> None:
    """A moderator has seen the player's recovery code."""
    change_player(tx, player_id, {"reset_at": tx.now}, reset_at=None)


def note_recovery(tx: Transaction, player_id: str) -> None:
    """If that code is used, nothing shows by whom."""
    tx.execute(update(players).filter_by(id=player_id).where(players.c.reset_at.is_not(None)).values(reset_used=True))


def forget_unused_reset(tx: Transaction, player_id: str) -> None:
    """The code has been replaced by one that no moderator saw."""
    change_player(tx, player_id, {"reset_at": None}, reset_used=False)


def read_reset(tx: Transaction, player_id: str) -> tuple[int | None, bool]:
    """When a moderator first saw a code that still matters, and whether one was used."""
    reset_at, used = tx.execute(select(players.c.reset_at, players.c.reset_used).filter_by(id=player_id)).one()
    return reset_at, used


def void_reset(tx: Transaction, player_id: str) -> None:
    """Take away each way in that a moderator may have. The operator then gives the player a new code."""
    reset_at, used = read_reset(tx, player_id)
    if reset_at is not None:
        change_player(tx, player_id, {"recovery_hash": NO_SECRET, "reset_at": None, "reset_used": False})
    if used:
        change_player(tx, player_id, {"password_hash": NO_SECRET})
        revoke_all_tokens(tx, player_id)
        drop_identities_since(tx, player_id, reset_at or 0)
