"""Tokens. Only their hashes are stored; they are long and random, so a fast hash is enough."""

import secrets
from hashlib import sha256
from typing import Literal, NamedTuple, get_args

from sqlalchemy import delete, insert

from app.db.ids import new_id
from app.db.transaction import Transaction, select_fields
from app.errors import ConflictError, NotFoundError
from app.players.tables import device_links, tokens
from klondike_engine.messages import Message

Kind = Literal["session", "api"]
TokenScope = Literal["read", "play", "all"]
SCOPES = get_args(TokenScope)
"""Each has the rights of those before it."""

MAX_TOKENS = 100
"""Of each kind. Past it, the oldest session is signed out and a new API token is refused."""


class StoredToken(NamedTuple):
    id: str
    label: str | None
    scope: TokenScope
    created_at: int
    expires_at: int | None


class IssuedToken(NamedTuple):
    stored: StoredToken
    secret: str


def hash_secret(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def list_tokens(tx: Transaction, player_id: str, kind: Kind) -> list[StoredToken]:
    """Newest first."""
    query = select_fields(tokens, StoredToken._fields).filter_by(player_id=player_id, kind=kind)
    return tx.all(StoredToken, query.order_by(tokens.c.created_at.desc(), tokens.c.id))


def issue_token(
    tx: Transaction,
    player_id: str,
    kind: Kind,
    label: str | None = None,
    scope: TokenScope = "all",
    expires_at: int | None = None,
) -> IssuedToken:
    tx.execute(delete(tokens).filter_by(player_id=player_id).where(tokens.c.expires_at <= tx.now))
    held = list_tokens(tx, player_id, kind)
    if len(held) >= MAX_TOKENS:
        if kind == "api":
            raise ConflictError(
                "too_many_tokens", Message("You may hold {limit} API tokens. Revoke one first.", limit=MAX_TOKENS)
            )
        revoke_token(tx, player_id, held[-1].id)
    stored, secret = StoredToken(new_id(), label, scope, tx.now, expires_at), "kl_" + secrets.token_urlsafe(32)
    tx.execute(insert(tokens), stored._asdict() | {"hash": hash_secret(secret), "player_id": player_id, "kind": kind})
    return IssuedToken(stored, secret)


def revoke_token(tx: Transaction, player_id: str, token_id: str) -> None:
    if not tx.execute(delete(tokens).filter_by(player_id=player_id, id=token_id)).rowcount:
        raise NotFoundError(Message("There is no such token."))


def revoke_device_links(tx: Transaction, player_id: str) -> None:
    """Call it before revoking tokens: it waits for a code that is being used, whose token is then revoked too."""
    tx.execute(delete(device_links).filter_by(player_id=player_id))


def revoke_others(tx: Transaction, player_id: str, kept_id: str, kinds: list[Kind]) -> None:
    revoke_device_links(tx, player_id)
    tx.execute(delete(tokens).filter_by(player_id=player_id).where(tokens.c.kind.in_(kinds), tokens.c.id != kept_id))


def revoke_all_tokens(tx: Transaction, player_id: str) -> None:
    revoke_device_links(tx, player_id)
    tx.execute(delete(tokens).filter_by(player_id=player_id))
