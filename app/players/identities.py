"""Who a player is at an OpenID Connect provider: an issuer and a subject, never a name or an address."""

from typing import NamedTuple

from sqlalchemy import delete, insert, update

from app.clock import MINUTE
from app.db.transaction import Transaction, select_fields
from app.errors import ForbiddenError
from app.players.queries import Session, has_password
from app.players.tables import identities
from klondike_engine.messages import Message

_PROOF_LIFETIME = 10 * MINUTE


class Identity(NamedTuple):
    issuer: str
    subject: str
    player_id: str
    linked_at: int
    signed_in_at: int
    token_id: str
    made_moderator: bool = False

    def vouches_for(self, session: Session, now: int) -> bool:
        """A sign-in a moment ago, on this very device, does for a password."""
        return self.token_id == session.token_id and now < self.signed_in_at + _PROOF_LIFETIME


_IDENTITIES = select_fields(identities, Identity._fields)


def find_identity(tx: Transaction, /, issuer: str, **which: str) -> Identity | None:
    """By `subject`, or by `player_id`."""
    return tx.first(Identity, _IDENTITIES.filter_by(issuer=issuer, **which))


def list_identities(tx: Transaction, player_id: str) -> list[Identity]:
    return tx.all(Identity, _IDENTITIES.filter_by(player_id=player_id).order_by(identities.c.linked_at))


def add_identity(tx: Transaction, identity: Identity) -> None:
    tx.execute(insert(identities), identity._asdict())


def change_identity(tx: Transaction, /, identity: Identity, **values: object) -> None:
    tx.execute(update(identities).filter_by(issuer=identity.issuer, subject=identity.subject).values(**values))


def drop_identities(tx: Transaction, player_id: str) -> None:
    tx.execute(delete(identities).filter_by(player_id=player_id))


def drop_identities_since(tx: Transaction, player_id: str, since: int) -> None:
    """But for one that is a moderator's in its own right, since the provider vouches for it."""
    recent = delete(identities).filter_by(player_id=player_id).where(identities.c.linked_at >= since)
    tx.execute(recent.where(~identities.c.made_moderator))


def confirm_without_password(tx: Transaction, session: Session, issuer: str) -> bool:
    """False for an account that has a password to give. If its provider is no longer the site's, none can be asked."""
    if has_password(tx, session.player.id):
        return False
    identity = find_identity(tx, issuer, player_id=session.player.id)
    if identity is not None and not identity.vouches_for(session, tx.now):
        raise ForbiddenError("sign_in_again", Message("Sign in again first, to show that it is you."))
    return True
