"""Checking a password, a recovery code or a device's code. Every try counts against the limits before it is made."""

import secrets
from functools import partial
from typing import Annotated, NamedTuple

from fastapi import Depends

from app.accounts.passwords import hash_recovery_code, password_matches
from app.accounts.service import WRONG_PASSWORD, require_account
from app.db.database import Database
from app.errors import ForbiddenError
from app.moderation import invitations
from app.moderation.invitations import Invitation
from app.players.device_links import find_link, owner_of
from app.players.names import name_key
from app.players.queries import NO_SECRET, Account, Player, accounts_answering_to
from app.web import limits
from app.web.dependencies import DatabaseDep, LimiterDep
from klondike_engine.messages import Message


class Authenticator(NamedTuple):
    database: Database
    limiter: limits.Limiter

    async def by_password(self, name: str, password: str, only_id: str | None = None) -> Account:
        await self.limiter.count((limits.SIGN_INS_BY_ADDRESS, self.limiter.address))
        if not (accounts := await self.database.read(accounts_answering_to, name)):
            # Neither the limits nor the time may tell a stranger that a name is nobody's.
            await self.limiter.count(*self._guesses(name))
            await password_matches(password, NO_SECRET, self.limiter.address)
        for account in accounts:
            if only_id not in (None, account.player.id):
                continue
            await self.limiter.count(*self._guesses(account.player.name))
            if await password_matches(password, account.password_hash, self.limiter.address):
                await self.limiter.forget(*self._guesses(account.player.name))
                return account
        raise ForbiddenError("wrong_credentials", WRONG_PASSWORD)

    async def by_recovery_code(self, name: str, code: str) -> Account:
        # Limits of its own, so that wrong passwords, one's own or a stranger's, never lock out the way back in.
        guess = (limits.RECOVERIES_BY_NAME_AND_ADDRESS, f"{self.limiter.address} {name_key(name)}")
        await self.limiter.count((limits.RECOVERIES_BY_ADDRESS, self.limiter.address), guess)
        for account in await self.database.read(accounts_answering_to, name):
            if secrets.compare_digest(hash_recovery_code(code), account.recovery_hash):
                await self.limiter.forget(guess, *self._guesses(account.player.name))
                return account
        raise ForbiddenError("wrong_credentials", Message("That name and recovery code do not match an account."))

    async def by_device_code(self, code: str) -> Player:
        """It does not use the code up."""
        guess = (limits.WRONG_DEVICE_CODES, self.limiter.address)
        return await self.database.read(owner_of, await self.limiter.count_misses(guess, partial(find_link, code=code)))

    async def by_invitation(self, code: str) -> Invitation:
        """It does not use the code up."""
        guess = (limits.WRONG_CODES, self.limiter.address)
        found = await self.limiter.count_misses(guess, partial(invitations.find, code=code))
        return await self.database.read(invitations.usable, found)

    async def confirm(self, player: Player, password: str | None) -> Account:
        require_account(player)
        return await self.by_password(player.name, password or "", player.id)

    def _guesses(self, name: str) -> list[limits.Use]:
        """Those at an account count against its present name, whichever was typed."""
        key = name_key(name)
        return [(limits.SIGN_INS_BY_NAME_AND_ADDRESS, f"{self.limiter.address} {key}"), (limits.SIGN_INS_BY_NAME, key)]


async def _authenticator(database: DatabaseDep, limiter: LimiterDep) -> Authenticator:
    return Authenticator(database, limiter)


AuthenticatorDep = Annotated[Authenticator, Depends(_authenticator)]
