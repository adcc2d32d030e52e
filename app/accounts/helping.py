"""What the host can do for a player, or about one: a new recovery code, a deletion, and removing the idle.

The page and the command both come here. A command has no moderator.
"""

from datetime import date

from app.accounts.deletion import begin_deletion
from app.accounts.passwords import hash_recovery_code, new_recovery_code
from app.accounts.schemas import IdlePlayer, IdlePlayers
from app.clock import date_of, midnight, rfc3339
from app.db.database import Database
from app.db.transaction import Transaction
from app.errors import ForbiddenError, InvalidError
from app.games.queries import last_played
from app.matches.queries import last_hosted
from app.moderation import audit
from app.moderation.players import get_moderated
from app.players import resets
from app.players.notices import notify
from app.players.queries import Player
from app.players.service import change_player, lock_player
from app.players.visits import unseen_since
from klondike_engine.messages import Message


def _target(tx: Transaction, moderator_id: str | None, player_id: str) -> Player:
    audit.lock(tx)
    lock_player(tx, player_id)
    player = get_moderated(tx, player_id)
    if player.house_level:
        raise ForbiddenError("protected_player", Message("A house player belongs to the server."))
    if moderator_id and player.moderator:
        raise ForbiddenError("protected_player", Message("Only the operator can reset or delete a moderator."))
    return player


def reset(tx: Transaction, moderator_id: str | None, player_id: str) -> str:
    """The new recovery code. The password and the tokens work until it is used."""
    if _target(tx, moderator_id, player_id).guest:
        raise ForbiddenError("account_required", Message("A guest has no account to recover."))
    change_player(tx, player_id, {"recovery_hash": hash_recovery_code(code := new_recovery_code())})
    (resets.note_reset if moderator_id else resets.forget_unused_reset)(tx, player_id)
    notify(tx, [player_id], "recovery_code_replaced")
    audit.record_next(tx, "reset", moderator_id, player_id)
    return code


def delete(tx: Transaction, moderator_id: str | None, player_id: str) -> None:
    """The first step. A `Deleter` does the rest."""
    _target(tx, moderator_id, player_id)
    audit.record_next(tx, "delete", moderator_id, player_id)
    begin_deletion(tx, player_id)


def find_idle(tx: Transaction, since: date, limit: int | None, only_id: str | None = None) -> IdlePlayers:
    """Those who have not visited, played or hosted since that date began, longest idle first. Never a moderator."""
    if since > date_of(tx.now):
        raise InvalidError("invalid_request", Message("That date has not come yet."))
    total, found, in_doubt = unseen_since(tx, midnight(since), (last_played, last_hosted), limit, only_id)
    return IdlePlayers(
        total=total,
        in_doubt=in_doubt,
        items=[IdlePlayer(**player._asdict(), deleted=False, active_at=rfc3339(at)) for at, player in found],
    )


async def remove_idle(database: Database, moderator_id: str | None, since: date, player_ids: list[str]) -> int:
    """Begin to delete those of a preview who are still idle. Returns how many."""
    return sum([await database.write(_remove_if_idle, moderator_id, since, player_id) for player_id in player_ids])


def _remove_if_idle(tx: Transaction, moderator_id: str | None, since: date, player_id: str) -> bool:
    audit.lock(tx)
    lock_player(tx, player_id)
    if is_idle := find_idle(tx, since, 1, player_id).total == 1:
        audit.record_next(tx, "remove_idle", moderator_id, player_id)
        begin_deletion(tx, player_id)
    return is_idle
