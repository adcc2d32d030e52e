"""Finding players, by id, name or token."""

import re
from collections import Counter
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Exists,
    bindparam,
    cast,
    exists,
    func,
    literal,
    literal_column,
    select,
    tuple_,
)

from app.db.counting import count_by_day
from app.db.transaction import Transaction, select_fields
from app.errors import NotFoundError
from app.players.default_names import DefaultName
from app.players.names import name_key
from app.players.tables import players, replaced_names, tokens
from app.players.tokens import TokenScope, hash_secret
from klondike_engine.messages import Message


class Player(NamedTuple):
    id: str
    name: str
    guest: bool
    bot: bool
    banned: bool
    moderator: bool
    public: bool
    created_at: int
    named_at: int
    house_level: int | None
    language: str | None
    time_zone: str | None
    first_time_zone: str | None
    settings: str | None
    seen_at: int | None

    @property
    def deleted(self) -> bool:
        """Whether this only stands in for someone who has gone. No player can choose an empty name."""
        return not self.name

    @property
    def may_be_shown(self) -> bool:
        """The boards follow a ban or a deletion in steps, and so cannot say this at once."""
        return not (self.banned or self.deleted)

    @property
    def is_member(self) -> bool:
        """Whether they may enter a site for members."""
        return not (self.guest or self.banned)


class Session(NamedTuple):
    token_id: str
    player: Player
    scope: TokenScope
    expires_at: int | None


class Account(NamedTuple):
    player: Player
    password_hash: str
    recovery_hash: str


IS_GUEST = players.c.password_hash.is_(None) & players.c.house_level.is_(None)

NO_SUCH_PLAYER = Message("There is no such player.")

_UNEXPIRED = tokens.c.expires_at.is_(None) | (tokens.c.expires_at > bindparam("now"))

PLAYING_TOKENS = (
    select(tokens.c.hash, tokens.c.player_id, tokens.c.expires_at, IS_GUEST.label("guest"))
    .join(players)
    .where(~players.c.banned, tokens.c.scope.in_([literal_column("'play'"), literal_column("'all'")]))
    .subquery("playing")
)
"""For a statement that checks a token as it goes."""

NO_SECRET = "!"
"""In place of a hash, as for an account that has only single sign-on. Nothing matches it."""

LISTED_ACCOUNTS = select(players.c.id).where(players.c.password_hash.is_not(None), ~players.c.bot, ~players.c.banned)

_MOST_NAMESAKES = 5  # a sign-in hashes the password once for each
PLAYERS = select_fields(players, Player._fields, guest=IS_GUEST)
IS_PERSON = (players.c.name != "") & players.c.house_level.is_(None)
_BY_IDS = PLAYERS.where(players.c.id.in_(bindparam("ids")))
_BY_TOKEN = (
    PLAYERS.add_columns(tokens.c.id.label("token_id"), tokens.c.scope, tokens.c.expires_at)
    .join(tokens)
    .where(tokens.c.hash == bindparam("hash"), _UNEXPIRED)
)


def find_players(tx: Transaction, ids: Collection[str]) -> dict[str, Player]:
    return {player.id: player for player in tx.all(Player, _BY_IDS, {"ids": list(ids)})}


def get_player(tx: Transaction, player_id: str) -> Player:
    player = find_players(tx, [player_id]).get(player_id)
    if player is None:
        raise NotFoundError(NO_SUCH_PLAYER)
    return player


def find_named(tx: Transaction, name: str) -> list[Player]:
    return tx.all(Player, PLAYERS.where(players.c.name_key == name_key(name)))


def _accounts(tx: Transaction, *which: ColumnElement[bool]) -> list[Account]:
    query = PLAYERS.add_columns(players.c.password_hash, players.c.recovery_hash)
    return tx.all(
        lambda password_hash, recovery_hash, **player: Account(Player(**player), password_hash, recovery_hash),
        query.where(players.c.password_hash.is_not(None), *which).order_by(players.c.created_at).limit(_MOST_NAMESAKES),
    )


def find_account(tx: Transaction, name: str) -> Account | None:
    return next(iter(_accounts(tx, players.c.name_key == name_key(name))), None)


def has_password(tx: Transaction, player_id: str) -> bool:
    return tx.scalar(select(players.c.password_hash).filter_by(id=player_id)) not in (None, NO_SECRET)


def accounts_answering_to(tx: Transaction, name: str) -> list[Account]:
    """The one that has this name, and then those that had it until a moderator renamed them."""
    former = select(replaced_names.c.player_id).filter_by(name_key=name_key(name), signs_in=True)
    return _accounts(tx, players.c.name_key == name_key(name)) + _accounts(tx, players.c.id.in_(former))


def list_replaced_names(tx: Transaction, player_id: str) -> list[str]:
    """As they are compared."""
    query = select(replaced_names.c.name_key).filter_by(player_id=player_id)
    return list(tx.scalars(query.order_by(replaced_names.c.name_key)))


def list_moderators(tx: Transaction) -> list[Player]:
    return tx.all(Player, PLAYERS.where(literal_column("moderator")))  # as the partial index has it


def find_session(tx: Transaction, token: str) -> Session | None:
    return tx.first(
        lambda token_id, scope, expires_at, **player: Session(token_id, Player(**player), scope, expires_at),
        _BY_TOKEN,
        {"hash": hash_secret(token), "now": tx.now},
    )


def tokens_in_force(tx: Transaction, token_ids: Collection[str]) -> set[str]:
    """Those that are not revoked or expired, and whose player is not banned."""
    query = select(tokens.c.id).join(players).where(tokens.c.id.in_(token_ids), ~players.c.banned, _UNEXPIRED)
    return set(tx.scalars(query, {"now": tx.now}))


def is_banned(player_id: ColumnElement[str]) -> Exists:
    return exists().where(players.c.id == player_id, players.c.banned)


def search_players(tx: Transaction, text: str, before: tuple[int, str] | None, limit: int) -> list[tuple[int, Player]]:
    """By id or part of a name, the closest first; with no text, the newest. Each comes with its place in that order."""
    key = name_key(text)
    place = literal(10_000) - func.length(players.c.name_key) if text else players.c.created_at
    query = PLAYERS.add_columns(place.label("place")).where(players.c.name != "")
    if text:
        # A default name is found by its number, in whatever language it was read.
        defaults = [DefaultName.of("guest", int(number)) for number in re.findall(r"\b[0-9]{5}$", key)]
        is_named = players.c.name_key.contains(key, autoescape=True) | players.c.name.in_(defaults)
        query = query.where(is_named | (func.lower(players.c.id) == key))
    if before is not None:
        query = query.where(tuple_(cast(place, BigInteger), players.c.id) < before)
    ordered = query.order_by(place.desc(), players.c.id.desc()).limit(limit)
    return tx.all(lambda place, **player: (place, Player(**player)), ordered)


def count_players(tx: Transaction) -> int:
    return tx.execute(select(func.count()).where(IS_PERSON)).scalar_one()


def new_players_by_day(tx: Transaction, since: date) -> Counter[date]:
    return count_by_day(tx, players.c.created_at, since, IS_PERSON)
