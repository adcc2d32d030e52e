"""An account's life: registering, signing in, recovering and becoming a bot."""

from app.accounts.passwords import hash_recovery_code
from app.clock import DAY
from app.contests.listing import relist_player
from app.db.transaction import Transaction
from app.errors import ConflictError, ForbiddenError
from app.games.queries import players_dealt_since, players_who_played
from app.groups.service import members_among
from app.matches.queries import seated_among
from app.moderation import invitations
from app.players import resets, tokens
from app.players import service as players
from app.players.queries import Account, Player, get_player
from klondike_engine.messages import Message

WRONG_PASSWORD = Message("That name and password do not match an account.")

_ALREADY_REGISTERED = Message("You already have an account.")
_GUESTS_AT_ONCE = 50


def require_account(player: Player) -> None:
    if player.guest:
        raise ForbiddenError("account_required", Message("A guest cannot do that. Make an account first."))


def check_can_register(tx: Transaction, player: Player | None, name: str) -> None:
    """Spares hashing a password for nothing. `register` checks again, under locks."""
    players.refuse_if_taken(tx, name, player.id if player else "")
    if player and not player.guest:
        raise ConflictError("already_registered", _ALREADY_REGISTERED)


def register(tx: Transaction, player_id: str, name: str, password_hash: str, recovery_code: str) -> Player:
    return make_account(tx, player_id, name, password_hash, hash_recovery_code(recovery_code))


def make_account(tx: Transaction, player_id: str, name: str, password_hash: str, recovery_hash: str) -> Player:
    """The guest becomes the account, and so keeps everything."""
    players.rename(tx, player_id, name, as_account=True)
    secured = {"password_hash": password_hash, "recovery_hash": recovery_hash, "check_at": None}
    if not players.change_player(tx, player_id, secured, password_hash=None):
        raise ConflictError("already_registered", _ALREADY_REGISTERED)
    return get_player(tx, player_id)


def register_invited(
    tx: Transaction, invitation_id: str, guest: Player | None, name: str, password_hash: str, recovery_code: str
) -> tuple[Player, str]:
    """The account and a token. If it is refused, the invitation is not used."""
    invitations.use(tx, invitation_id)
    if guest is None:
        guest, token = players.create_guest(tx, None)
    else:
        token = tokens.issue_token(tx, guest.id, "session").secret
    return register(tx, guest.id, name, password_hash, recovery_code), token


def _replace_secrets(tx: Transaction, account: Account, **hashes: str) -> None:
    """Refused if the secrets have changed since they were proven, so that a recovery code works only once."""
    proven = {"password_hash": account.password_hash, "recovery_hash": account.recovery_hash}
    if not players.change_player(tx, account.player.id, hashes, **proven):
        raise ForbiddenError("wrong_credentials", WRONG_PASSWORD)


def sign_in(tx: Transaction, account: Account) -> str:
    _replace_secrets(tx, account, password_hash=account.password_hash)
    return tokens.issue_token(tx, account.player.id, "session").secret


def change_password(
    tx: Transaction, account: Account, password_hash: str, kept_token_id: str, revoke_tokens: bool
) -> None:
    players.lock_player(tx, account.player.id)
    _replace_secrets(tx, account, password_hash=password_hash)
    tokens.revoke_others(tx, account.player.id, kept_token_id, ["session", "api"] if revoke_tokens else ["session"])


def renew_recovery_code(tx: Transaction, account: Account, recovery_code: str) -> None:
    _replace_secrets(tx, account, recovery_hash=hash_recovery_code(recovery_code))
    resets.forget_unused_reset(tx, account.player.id)


def recover(tx: Transaction, account: Account, password_hash: str, recovery_code: str) -> str:
    players.lock_player(tx, account.player.id)
    resets.note_recovery(tx, account.player.id)
    _replace_secrets(tx, account, password_hash=password_hash, recovery_hash=hash_recovery_code(recovery_code))
    tokens.revoke_all_tokens(tx, account.player.id)
    return tokens.issue_token(tx, account.player.id, "session").secret


def declare_bot(tx: Transaction, player_id: str) -> Player:
    players.change_player(tx, player_id, {"bot": True})
    relist_player(tx, player_id)
    return get_player(tx, player_id)


def drop_unused_guests(tx: Transaction) -> bool:
    """Look at a few guests who are old enough; delete those who never played. Returns whether there were any."""
    ids = players.take_guests_to_check(tx, _GUESTS_AT_ONCE)
    unused = ids - players_who_played(tx, ids) - members_among(tx, ids) - seated_among(tx, ids)
    just_dealt = players_dealt_since(tx, unused, tx.now - DAY)
    for player_id in just_dealt:
        players.change_player(tx, player_id, {"check_at": tx.now + players.UNUSED_GUEST_LIFETIME})
    players.delete_players(tx, unused - just_dealt)
    return bool(ids)
