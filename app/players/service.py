"""Making, changing and deleting players."""

import secrets
from collections.abc import Collection, Mapping

from sqlalchemy import case, delete, func, select, update

from app.clock import DAY
from app.db.dialects import insert_new, take_lock
from app.db.ids import new_id
from app.db.transaction import Transaction
from app.errors import ConflictError, UnauthenticatedError
from app.players.default_names import DefaultName
from app.players.names import MAX_NAME_LENGTH, characters, name_key
from app.players.notices import notify
from app.players.preferences import decode_settings, encode_settings
from app.players.queries import Player, Session, find_account, find_named, get_player, tokens_in_force
from app.players.schemas import PlayerBadge
from app.players.tables import players, replaced_names
from app.players.tokens import IssuedToken, TokenScope, issue_token
from app.schemas import Json
from klondike_engine.messages import Message

UNUSED_GUEST_LIFETIME = 30 * DAY
HOUSE_PLAYERS = {"house1": 1, "house2": 2, "house3": 3}
"""Their levels, by id."""


def lock_player(tx: Transaction, player_id: str) -> None:
    """Keep a player from beginning or joining anything else meanwhile. Only the audit log is locked before it."""
    take_lock(tx, f"player:{player_id}")


def create_guest(tx: Transaction, name: str | None) -> tuple[Player, str]:
    """The new player, and their token."""
    player_id = new_id()
    if name is None:
        name = _numbered(tx, None)
    else:
        _reserve(tx, name, player_id)
    _insert(tx, player_id, name, check_at=tx.now + UNUSED_GUEST_LIFETIME)
    return get_player(tx, player_id), issue_token(tx, player_id, "session").secret


def create_api_token(
    tx: Transaction, session: Session, label: str | None, scope: TokenScope, expires_at: int | None
) -> IssuedToken:
    """It neither outlasts the token that asks for it, nor slips past a revocation that is under way."""
    lock_player(tx, session.player.id)
    if not tokens_in_force(tx, [session.token_id]):
        raise UnauthenticatedError("signed_out", Message("You were signed out. Sign in again to go on."))
    expires_at = min(filter(None, (expires_at, session.expires_at)), default=None)
    return issue_token(tx, session.player.id, "api", label, scope, expires_at)


def create_stand_in(tx: Transaction) -> str:
    """A nameless player with no token, to hold the places of one who is being deleted."""
    _insert(tx, player_id := new_id(), "")
    return player_id


def house_badge(level: int) -> PlayerBadge:
    """A house player has a row only once it has been seated."""
    [player_id] = (each for each, own_level in HOUSE_PLAYERS.items() if own_level == level)
    name = DefaultName.of("house", level)
    return PlayerBadge(id=player_id, name=name, guest=False, bot=True, house_level=level, deleted=False)


def ensure_house_player(tx: Transaction, level: int) -> str:
    player_id = house_badge(level).id
    _insert(tx, player_id, DefaultName.of("house", level), bot=True, house_level=level)
    return player_id


def _insert(tx: Transaction, player_id: str, name: str, **more: object) -> None:
    identity = {"id": player_id, "name": name, "name_key": name_key(name), "bot": False, "banned": False}
    tx.execute(insert_new(tx, players), identity | {"created_at": tx.now} | more)


def change_player(tx: Transaction, player_id: str, values: Mapping[str, object], **unchanged: object) -> bool:
    """Whether it was done: only if the columns in `unchanged` still have those values."""
    return tx.execute(update(players).filter_by(id=player_id, **unchanged).values(**values)).rowcount == 1


def change_profile(
    tx: Transaction, player_id: str, name: str | None, preferences: Mapping[str, object], changed_settings: Json | None
) -> Player:
    lock_player(tx, player_id)
    if name is not None:
        rename(tx, player_id, name)
    if preferences:
        first_time_zone = func.coalesce(players.c.first_time_zone, preferences.get("time_zone"))
        change_player(tx, player_id, {**preferences, "first_time_zone": first_time_zone})
    if changed_settings:
        settings = decode_settings(get_player(tx, player_id).settings) | changed_settings
        change_player(tx, player_id, {"settings": encode_settings(settings)})
    return get_player(tx, player_id)


def rename(tx: Transaction, player_id: str, name: str, *, as_account: bool = False) -> Player:
    """Guests may share a name, but not with an account: those that have its new name get a number added."""
    _reserve(tx, name, player_id)
    _set_name(tx, player_id, name)
    player = get_player(tx, player_id)
    if as_account or not player.guest:
        for namesake in find_named(tx, name):
            if namesake.id != player_id:
                typed = None if isinstance(namesake.name, DefaultName) else namesake.name
                _set_name(tx, namesake.id, numbered := _numbered(tx, typed))
                notify(tx, [namesake.id], "name_taken", numbered, old_name=namesake.name)
    return player


def replace_names(tx: Transaction, player: Player, name: str, others: Collection[str]) -> None:
    """A moderator's rename. The player cannot take back their name, or the `others` that they went by."""
    rename(tx, player.id, name)
    # The account's own name comes last, so that it prevails over the same one in a match.
    signs_in = dict.fromkeys(map(name_key, others), False) | {name_key(player.name): not player.guest}
    rows = [{"player_id": player.id, "name_key": key, "signs_in": value} for key, value in signs_in.items()]
    tx.execute(insert_new(tx, replaced_names), rows)
    tx.execute(delete(replaced_names).filter_by(player_id=player.id, name_key=name_key(name)))
    if name == player.name:
        notify(tx, [player.id], "names_in_matches_dropped")
    else:
        notify(tx, [player.id], "renamed", name, old_name=player.name)


def _reserve(tx: Transaction, name: str, player_id: str) -> None:
    take_lock(tx, f"name:{name_key(name)}")
    refuse_if_taken(tx, name, player_id)


def refuse_if_taken(tx: Transaction, name: str, player_id: str) -> None:
    holder = find_account(tx, name)
    if holder is not None and holder.player.id != player_id:
        raise ConflictError("name_taken", Message("That name belongs to an account. Choose another, or sign in."))


def free_name(tx: Transaction, wanted: str) -> str:
    """For a new account whose owner is not there to choose another: a number is added if need be."""
    take_lock(tx, f"name:{name_key(wanted)}")
    return wanted if wanted and find_account(tx, wanted) is None else _numbered(tx, wanted or "Player")


def _set_name(tx: Transaction, player_id: str, name: str) -> None:
    named_at = case((players.c.name_key == name_key(name), players.c.named_at), else_=tx.now)
    change_player(tx, player_id, {"name": name, "name_key": name_key(name), "named_at": named_at})


def _numbered(tx: Transaction, typed: str | None) -> str:
    """A name that no account has: a default one, or the typed one with a number."""
    stem = typed and "".join(characters(typed)[: MAX_NAME_LENGTH - 6]).rstrip()
    while True:
        number = 10_000 + secrets.randbelow(90_000)
        name = f"{stem} {number}" if stem else DefaultName.of("guest", number)
        if find_account(tx, name) is None:
            return name


def take_guests_to_check(tx: Transaction, limit: int) -> set[str]:
    """Some guests who are old enough to be deleted if they never played. None is offered again unless put off."""
    due = select(players.c.id).where(players.c.check_at <= tx.now).limit(limit).with_for_update(skip_locked=True)
    return set(tx.scalars(update(players).where(players.c.id.in_(due)).values(check_at=None).returning(players.c.id)))


def make_nameless(tx: Transaction, player_id: str) -> bool:
    """The first step of a deletion, after which nobody can sign in as them. Returns whether there is such a player."""
    nothing = dict.fromkeys(("password_hash", "recovery_hash", "check_at"))
    return change_player(tx, player_id, {"name": "", "name_key": "", **nothing})


def delete_players(tx: Transaction, ids: Collection[str]) -> None:
    """Their tokens, games, seats and memberships go with them."""
    tx.execute(delete(players).where(players.c.id.in_(ids)))


def pull_back_guest_checks(tx: Transaction) -> None:
    latest = tx.now + UNUSED_GUEST_LIFETIME
    tx.execute(update(players).where(players.c.check_at > latest).values(check_at=latest))
