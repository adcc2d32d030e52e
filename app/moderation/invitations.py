"""Invitations to make an account. Only a code's hash is kept, so it is shown once."""

import re
from typing import Any, NamedTuple

from sqlalchemy import Select, delete, insert, update

from app.clock import DAY
from app.codes import new_code, read_code
from app.db.ids import new_id
from app.db.transaction import Transaction, select_fields
from app.errors import ForbiddenError, NotFoundError
from app.moderation import audit
from app.moderation.schemas import InvitationView
from app.moderation.tables import invitations
from app.paging import cut_page, decode_time_cursor, newest, time_key
from app.players.queries import list_moderators
from app.players.tokens import hash_secret
from app.schemas import Page
from klondike_engine.messages import Message

_LENGTH = 16  # 76 bits
_KEPT_AFTER_EXPIRY = 30 * DAY


class Invitation(NamedTuple):
    id: str
    uses: int
    used: int
    created_at: int
    expires_at: int


def _standing(tx: Transaction) -> Select[*tuple[Any, ...]]:
    """A moderator's invitations hold only while that moderator could make them anew."""
    moderator_ids = [each.id for each in list_moderators(tx) if each.may_be_shown]
    void = audit.subjects_by_others("invite", moderator_ids)
    return select_fields(invitations, Invitation._fields).where(invitations.c.id.not_in(void))


def _hash(code: str) -> str:
    return hash_secret(read_code(code))


def link_to(site: str, code: str) -> str:
    """The code is in the fragment, which no browser sends on."""
    return f"{site}/account#invitation={code}"


def create(tx: Transaction, moderator_id: str | None, uses: int, days: int) -> tuple[Invitation, str]:
    """With its code."""
    code = "-".join(re.findall("....", new_code(_LENGTH)))
    invitation = Invitation(new_id(), uses, 0, tx.now, tx.now + days * DAY)
    audit.record_next(tx, "invite", moderator_id, None, invitation.id)
    tx.execute(insert(invitations), invitation._asdict() | {"hash": _hash(code)})
    return invitation, code


def list_open(tx: Transaction, limit: int, cursor: str | None) -> Page[InvitationView]:
    """Those that can still be used, newest first."""
    query = _standing(tx).where(invitations.c.used < invitations.c.uses, invitations.c.expires_at > tx.now)
    query = newest(query, (invitations.c.created_at, invitations.c.id), limit + 1, decode_time_cursor(cursor))
    page, next_cursor = cut_page(tx.all(Invitation, query), limit, lambda each: time_key(each.created_at, each.id))
    return Page(items=[InvitationView(**each._asdict()) for each in page], next_cursor=next_cursor)


def revoke(tx: Transaction, moderator_id: str | None, id_or_code: str) -> None:
    """The accounts that were made with it stay."""
    audit.lock(tx)
    text = id_or_code.encode(errors="replace").decode()
    meant = (invitations.c.id == text) | (invitations.c.hash == _hash(text))
    if (revoked := tx.scalar(delete(invitations).where(meant).returning(invitations.c.id))) is None:
        raise NotFoundError(Message("There is no such invitation."))
    audit.record_next(tx, "revoke_invitation", moderator_id, None, revoked)


def find(tx: Transaction, code: str) -> Invitation | None:
    return tx.first(Invitation, _standing(tx).filter_by(hash=_hash(code)))


def usable(tx: Transaction, invitation: Invitation | None) -> Invitation:
    """Refused, with the reason, unless it can still be used."""
    if invitation is None:
        message = Message("That invitation is wrong, or was withdrawn. Check it, or ask for a new one.")
        raise ForbiddenError("wrong_invitation", message)
    if invitation.used >= invitation.uses:
        raise ForbiddenError("invitation_used", Message("That invitation has been used up. Ask for a new one."))
    if tx.now >= invitation.expires_at:
        raise ForbiddenError("invitation_expired", Message("That invitation has expired. Ask for a new one."))
    return invitation


def use(tx: Transaction, invitation_id: str) -> None:
    usable(tx, tx.first(Invitation, _standing(tx).filter_by(id=invitation_id).with_for_update()))
    tx.execute(update(invitations).filter_by(id=invitation_id).values(used=invitations.c.used + 1))


def drop_old_invitations(tx: Transaction) -> None:
    """They are kept for a while, to tell a late code from a wrong one."""
    tx.execute(delete(invitations).where(invitations.c.expires_at < tx.now - _KEPT_AFTER_EXPIRY))
