"""Deleting a player, in short steps. The first takes their name and their way in; a restart resumes the rest."""

from sqlalchemy import select

from app.accounts.tables import deletions
from app.contests.listing import finish_relisting, relist_player
from app.contests.service import forget_player
from app.db.database import Database
from app.db.dialects import insert_new
from app.db.transaction import Transaction
from app.games.service import delete_some_games, lock_all_games
from app.groups.service import leave_all_groups
from app.matches.queries import seated_in
from app.matches.service import forget_names, leave_matches, lock_matches, lock_matches_of, seat_stand_in
from app.moderation.scouting import keep_nameless_choices
from app.players import service as players
from app.players.identities import bar_if_banned, drop_identities
from app.players.queries import find_players
from app.players.tokens import revoke_all_tokens
from app.scheduling.single_flight import SingleFlight

_MATCHES_AT_ONCE = 50


class Deleter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._under_way: SingleFlight[str, None] = SingleFlight()

    async def begin(self, player_id: str) -> None:
        await self._database.write(begin_deletion, player_id)

    async def finish(self, player_id: str) -> None:
        """It goes on if the caller stops waiting."""
        await self._under_way.run(player_id, lambda: self._finish(player_id))

    async def resume(self) -> None:
        for player_id in await self._database.read(_unfinished):
            await self.finish(player_id)

    async def _finish(self, player_id: str) -> None:
        database = self._database
        await finish_relisting(database, player_id)
        match_ids = await database.read(seated_in, player_id)
        for start in range(0, len(match_ids), _MATCHES_AT_ONCE):
            await database.write(_leave, player_id, match_ids[start : start + _MATCHES_AT_ONCE])
        await keep_nameless_choices(database, player_id)
        await database.write_in_steps(delete_some_games, player_id)
        await database.write(_delete_the_rest, player_id)


def begin_deletion(tx: Transaction, player_id: str) -> None:
    """Here and below, the steps follow the lock order."""
    players.lock_player(tx, player_id)
    if not players.make_nameless(tx, player_id):
        return
    revoke_all_tokens(tx, player_id)
    bar_if_banned(tx, player_id)
    drop_identities(tx, player_id)
    leave_all_groups(tx, player_id)
    leave_matches(tx, lock_matches_of(tx, player_id, unfinished=True), player_id)
    forget_names(tx, player_id)
    relist_player(tx, player_id)
    tx.execute(insert_new(tx, deletions), {"player_id": player_id})


def deleted_among(tx: Transaction, ids: list[str]) -> list[str]:
    present = find_players(tx, ids).keys() - set(_unfinished(tx))
    return [player_id for player_id in ids if player_id not in present]


def _unfinished(tx: Transaction) -> list[str]:
    return list(tx.scalars(select(deletions.c.player_id)))


def _leave(tx: Transaction, player_id: str, match_ids: list[str]) -> None:
    players.lock_player(tx, player_id)
    leave_matches(tx, lock_matches(tx, match_ids), player_id)


def _delete_the_rest(tx: Transaction, player_id: str) -> None:
    """Only a nameless row in each of their matches remains."""
    players.lock_player(tx, player_id)
    if not find_players(tx, [player_id]):  # another server got here first
        return
    # A request that was under way at the first step may have joined or begun something since.
    leave_all_groups(tx, player_id)
    lock_matches_of(tx, player_id)
    lock_all_games(tx, player_id)
    leave_matches(tx, lock_matches_of(tx, player_id, unfinished=True), player_id)
    stand_in_id = seat_stand_in(tx, player_id)
    players.delete_players(tx, [player_id])
    forget_player(tx, player_id, stand_in_id)
