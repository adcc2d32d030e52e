"""Bringing a guest's games to the player as whom their device signs in.

The guest remains, with all that others have seen of them, so no board, match or rating changes. Every step can be
made again, and the new token comes only after the last: a request that is cut short is finished by repeating it.
"""

from app.db.database import Database
from app.db.transaction import Transaction
from app.games.handover import hand_over_some, resign_ranked
from app.matches.service import leave_matches, lock_matches_of
from app.players.credentials import allowed_to_play
from app.players.queries import Session, find_players
from app.players.service import lock_player
from app.trophies.service import celebrate, celebrated_by_another


async def bring_games(database: Database, caller: Session | None, heir_id: str) -> None:
    """Only a guest has any to bring. The second press of a button may already come from the account."""
    if caller is None or not caller.player.guest or caller.player.id == heir_id:
        return
    guest_id = allowed_to_play(caller).id
    await database.write(_leave_matches, guest_id, heir_id)
    await database.write(_resign, guest_id, heir_id)
    await database.write_in_steps(_bring_some, guest_id, heir_id)
    if seen := await database.read_long(celebrated_by_another, heir_id, guest_id):
        await database.write(celebrate, heir_id, seen)


def _lock_both(tx: Transaction, guest_id: str, heir_id: str) -> bool:
    """Whether to go on: the guest may meanwhile have registered, and either may have been deleted."""
    for player_id in sorted((guest_id, heir_id)):
        lock_player(tx, player_id)
    present = {each.id: each for each in find_players(tx, [guest_id, heir_id]).values() if not each.deleted}
    return len(present) == 2 and present[guest_id].guest


def _leave_matches(tx: Transaction, guest_id: str, heir_id: str) -> None:
    """Or a deal would wait for someone who has gone."""
    if _lock_both(tx, guest_id, heir_id):
        leave_matches(tx, lock_matches_of(tx, guest_id, unfinished=True), guest_id)


def _resign(tx: Transaction, guest_id: str, heir_id: str) -> None:
    if _lock_both(tx, guest_id, heir_id):
        resign_ranked(tx, guest_id)


def _bring_some(tx: Transaction, size: int, guest_id: str, heir_id: str) -> bool:
    return _lock_both(tx, guest_id, heir_id) and hand_over_some(tx, size, guest_id, heir_id)
