"""What a visit to the provider leads to: a new account, a sign-in, a link, or proof for an account with no password."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from app.accounts.passwords import hash_recovery_code
from app.accounts.service import make_account
from app.clock import MINUTE
from app.db.clock_mark import is_clock_in_doubt
from app.db.database import Database
from app.db.dialects import take_lock
from app.db.transaction import Transaction
from app.errors import ConflictError, ForbiddenError
from app.moderation.service import Order, act
from app.players import identities
from app.players import service as players
from app.players.credentials import BANNED, allowed_to_play
from app.players.identities import Identity, find_identity
from app.players.queries import NO_SECRET, Player, Session, find_session, get_player, has_password
from app.players.tokens import issue_token
from app.settings import Settings
from app.sso.provider import Answer, Visit
from app.sso.schemas import Outcome, SignOnStatus
from app.sso.tables import sign_ons
from klondike_engine.messages import Message

LIFETIME = 30 * MINUTE

_OVER = Message("This sign-in has expired, was already used, or was begun in another browser.")
_CHANGED = Message("Another player has signed in or out in this browser meanwhile. Nothing was changed.")
_TAKEN = Message(
    "That sign-on belongs to another player here. To move it, first sign in as them, and unlink or delete that account."
)
_NOT_THEIRS = Message("That sign-on is not the one of the account that is signed in here. Nothing was changed.")
_NOT_IN_GROUP = Message("You are not in a group that may use this site. Ask its operator, or use another account.")


class SignOn(NamedTuple):
    player_id: str | None
    answer: Answer | None


class Verdict(NamedTuple):
    outcome: Outcome
    answer: Answer
    identity: Identity | None


def read_status(tx: Transaction, settings: Settings, session: Session | None) -> SignOnStatus:
    status = SignOnStatus(offered=bool(settings.oidc_issuer), provider=settings.oidc_name)
    if session is not None and not session.player.guest:
        identity = find_identity(tx, settings.oidc_issuer, player_id=session.player.id)
        status.linked = identity is not None
        status.confirmed = identity is not None and identity.vouches_for(session, tx.now)
        status.has_password = has_password(tx, session.player.id)
        # A password would still work after the provider had shut its owner out.
        status.may_add_password = not (status.has_password or settings.provider_admits)
    return status


def begin(tx: Transaction, visit: Visit, player_id: str | None) -> None:
    row = {"hash": visit.secret("row"), "player_id": player_id, "valid_until": tx.now + LIFETIME}
    tx.execute(insert(sign_ons), row)


def get_sign_on(tx: Transaction, visit: Visit) -> SignOn:
    """Found only with both the state and the cookie, so nobody can have another's browser finish their own."""
    query = select(sign_ons).filter_by(hash=visit.secret("row")).where(sign_ons.c.valid_until > tx.now)
    if (row := tx.execute(query).first()) is None:
        raise ForbiddenError("sign_on_over", _OVER)
    return SignOn(row.player_id, row.subject and Answer(row.subject, row.name, row.may_enter, row.moderator))


def keep_answer(tx: Transaction, visit: Visit, answer: Answer) -> None:
    tx.execute(update(sign_ons).filter_by(hash=visit.secret("row")).values(**answer._asdict()))


def judge(tx: Transaction, issuer: str, visit: Visit, caller: Session | None) -> Verdict:
    """By who is signed in now, which another tab may have changed."""
    linking_id, answer = get_sign_on(tx, visit)
    if answer is None:
        raise ForbiddenError("sign_on_over", _OVER)
    identity = find_identity(tx, issuer, subject=answer.subject)
    account = caller.player if caller and not caller.player.guest else None
    if linking_id is not None and (account is None or account.id != linking_id):
        raise ConflictError("player_changed", _CHANGED)
    if account and identity and identity.player_id == account.id:
        return Verdict("confirm", answer, identity)  # even outside the groups, or they could not delete their data
    if not answer.may_enter:
        raise ForbiddenError("not_in_group", _NOT_IN_GROUP)
    if account and (linking_id is None or find_identity(tx, issuer, player_id=account.id)):
        raise ConflictError("other_identity", _NOT_THEIRS)
    if account and identity:
        raise ConflictError("identity_taken", _TAKEN)
    if identity:
        return Verdict("sign_in", answer, identity)
    if identities.is_barred(tx, issuer, answer.subject):
        raise ForbiddenError("banned", BANNED)
    if caller:
        allowed_to_play(caller)
    return Verdict("link" if account else "register", answer, None)


def finish(tx: Transaction, issuer: str, visit: Visit, token: str | None, subject: str, name: str) -> tuple[str, str]:
    """The player's id and token. A browser that stays the same player keeps its own. `name` is for a new account."""
    take_lock(tx, f"identity:{subject}")
    caller = _lock_caller(tx, token)
    outcome, _, identity = judge(tx, issuer, visit, caller)
    if identity and outcome == "sign_in":
        players.lock_player(tx, identity.player_id)
        if identity != find_identity(tx, issuer, subject=subject):
            raise ForbiddenError("sign_on_over", _OVER)  # it has just been unlinked, or its player deleted
        token = issue_token(tx, identity.player_id, "session").secret
    elif caller is None:
        _, token = players.create_guest(tx, None)
    session = token and find_session(tx, token)
    assert token and session
    player_id = session.player.id
    if outcome == "register":
        make_account(tx, player_id, players.free_name(tx, name), NO_SECRET, NO_SECRET)
    if identity is None:
        identities.add_identity(tx, Identity(issuer, subject, player_id, tx.now, tx.now, session.token_id))
    else:
        identities.change_identity(tx, identity, signed_in_at=tx.now, token_id=session.token_id)
    tx.execute(delete(sign_ons).filter_by(hash=visit.secret("row")))
    return player_id, token


def _lock_caller(tx: Transaction, token: str | None) -> Session | None:
    if token is None or (session := find_session(tx, token)) is None:
        return None
    players.lock_player(tx, session.player.id)
    return find_session(tx, token)


async def follow_groups(database: Database, identity: Identity | None, *, moderator: bool) -> None:
    """The provider takes back only what it gave, so the operator's own moderators stay."""
    if identity is None:
        return
    if moderator and not (await database.read(get_player, identity.player_id)).moderator:
        await database.write(identities.change_identity, identity, made_moderator=True)
        await act(database, None, Order("grant", identity.player_id, source="provider"))
    elif identity.made_moderator and not moderator:
        await act(database, None, Order("revoke", identity.player_id, source="provider"))
        await database.write(identities.change_identity, identity, made_moderator=False)


async def forget_old_answers(database: Database, settings: Settings) -> None:
    """Or someone who has left the school would keep their rights for good, by never signing in again."""
    if not await database.read(is_clock_in_doubt):
        for identity in await database.write(identities.lapse, settings.oidc_issuer, everyone=settings.provider_admits):
            await follow_groups(database, identity, moderator=False)


async def unlink(database: Database, player: Player) -> None:
    for identity in await database.read(identities.list_identities, player.id):
        await follow_groups(database, identity, moderator=False)
    await database.write(identities.drop_identities, player.id)


def add_password(tx: Transaction, settings: Settings, session: Session, password_hash: str, recovery_code: str) -> None:
    players.lock_player(tx, session.player.id)
    if not read_status(tx, settings, session).may_add_password:
        raise ConflictError("cannot_add_password", Message("This account has a password, or may not have one."))
    identities.confirm_without_password(tx, session, settings.oidc_issuer)
    hashes = {"password_hash": password_hash, "recovery_hash": hash_recovery_code(recovery_code)}
    players.change_player(tx, session.player.id, hashes, password_hash=NO_SECRET)


def drop_old_sign_ons(tx: Transaction) -> None:
    tx.execute(delete(sign_ons).where(sign_ons.c.valid_until <= tx.now))
