"""Codes with which a signed-in device signs in another. docs/api.md says why they cannot be guessed."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from app.clock import DAY, MINUTE
from app.codes import new_code, read_code
from app.db.transaction import Transaction, select_fields
from app.errors import ForbiddenError
from app.players.queries import Player, Session, get_player
from app.players.service import lock_player
from app.players.tables import device_links, tokens
from app.players.tokens import hash_secret, issue_token
from klondike_engine.messages import Message

_LIFETIME = 10 * MINUTE
_HALF_LENGTH = 5
_MOST_KEPT = 5


class Link(NamedTuple):
    hash: str
    player_id: str
    valid_until: int
    used: bool


_LINKS = select_fields(device_links, Link._fields)


def create_link(tx: Transaction, session: Session) -> tuple[str, int]:
    """The code, and when it expires. Only a player's newest few are kept."""
    lock_player(tx, session.player.id)
    oldest = [link.hash for link in list_links(tx, session.player.id)[_MOST_KEPT - 1 :]]
    tx.execute(delete(device_links).where(device_links.c.hash.in_(oldest)))
    code = new_code(2 * _HALF_LENGTH)
    link = Link(hash_secret(code), session.player.id, tx.now + _LIFETIME, used=False)
    tx.execute(insert(device_links), link._asdict() | {"token_id": session.token_id})
    return f"{code[:_HALF_LENGTH]}-{code[_HALF_LENGTH:]}", link.valid_until


def list_links(tx: Transaction, player_id: str) -> list[Link]:
    """Newest first."""
    return tx.all(Link, _LINKS.filter_by(player_id=player_id).order_by(device_links.c.valid_until.desc()))


def find_link(tx: Transaction, code: str) -> Link | None:
    return tx.first(Link, _LINKS.filter_by(hash=hash_secret(read_code(code))))


def owner_of(tx: Transaction, link: Link | None) -> Player:
    """Refused, with the reason, unless the link can still be used."""
    if link is None or (owner := get_player(tx, link.player_id)).banned:
        message = Message("That code is wrong, or was withdrawn. Check it, or get a new one on your other device.")
        raise ForbiddenError("wrong_device_code", message)
    if link.used:
        message = Message("That code has already been used. Get a new one on your other device.")
        raise ForbiddenError("device_code_used", message)
    if tx.now >= link.valid_until:
        raise ForbiddenError(
            "device_code_expired", Message("That code has expired. Get a new one on your other device.")
        )
    return owner


def use_link(tx: Transaction, code: str) -> str:
    """The new device's token. It expires with the one that asked for the code."""
    theirs = {"hash": hash_secret(read_code(code))}
    owner = owner_of(tx, tx.first(Link, _LINKS.filter_by(**theirs).with_for_update()))
    tx.execute(update(device_links).filter_by(**theirs).values(used=True))
    expires_at = tx.scalar(select(tokens.c.expires_at).join(device_links).where(device_links.c.hash == theirs["hash"]))
    return issue_token(tx, owner.id, "session", expires_at=expires_at).secret


def drop_old_links(tx: Transaction) -> None:
    """They are kept for a day, to tell a late code from a wrong one."""
    tx.execute(delete(device_links).where(device_links.c.valid_until < tx.now - DAY))
