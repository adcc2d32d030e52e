import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Query, Response
from fastapi.responses import StreamingResponse

from app.accounts import helping, notices, service
from app.accounts.bringing import bring_games
from app.accounts.calendar import read_calendar
from app.accounts.deletion import Deleter, deleted_among
from app.accounts.dependencies import AuthenticatorDep
from app.accounts.export import Export, export_chunks, read_head
from app.accounts.passwords import check_strength, hash_password, new_recovery_code
from app.accounts.record import read_record
from app.accounts.schemas import (
    MOST_REMOVED_AT_ONCE,
    CalendarEntry,
    CurrentSession,
    DeletedPlayers,
    DeviceCode,
    DeviceLink,
    DeviceSignIn,
    IdlePlayers,
    IdleRemoval,
    NewAccount,
    NewRecoveryCode,
    PasswordChange,
    PasswordProof,
    PlayerId,
    PlayerRecord,
    RecoveredAccount,
    Recovery,
    Registration,
    RemovedPlayers,
    SignIn,
)
from app.clock import date_of, rfc3339
from app.codes import qr_code
from app.contests.listing import finish_relisting
from app.db.database import DatabaseUnavailableError
from app.errors import ForbiddenError
from app.moderation.dependencies import ModeratorsOnly
from app.players.credentials import allowed_to_play
from app.players.dependencies import AnySession, Caller, CookieDep, CredentialsDep, NamesDep, NeedsToken, SessionIfAny
from app.players.device_links import create_link, use_link
from app.players.identities import confirm_without_password
from app.players.schemas import NoticeView, PlayerBadge, Profile, ProfileWithToken
from app.players.tokens import revoke_token
from app.scheduling.long_work import run_long
from app.schemas import Page
from app.web import limits
from app.web.dependencies import (
    API,
    CountDownload,
    DatabaseDep,
    LanguageDep,
    SettingsDep,
    SiteUrl,
    WhileConnected,
    provided,
)
from app.web.downloads import attachment
from klondike_engine.messages import Message

router = APIRouter(prefix=API, tags=["Accounts"])
record_router = APIRouter(prefix=f"{API}/players/me", tags=["Records"])
admin_router = APIRouter(prefix=f"{API}/admin", tags=["Moderation"], dependencies=[ModeratorsOnly])
notice_router = APIRouter(prefix=f"{API}/players/me/notices", tags=["Players"])

_LONGEST_WAIT_SECONDS = 10
_DeleterDep = Annotated[Deleter, provided(Deleter)]


async def _for_a_while(steps: Awaitable[None]) -> None:
    """The reply must come before the caller gives up. A background job finishes whatever is left."""
    with suppress(TimeoutError, DatabaseUnavailableError):
        await asyncio.wait_for(steps, _LONGEST_WAIT_SECONDS)


@router.post("/accounts", status_code=201, dependencies=[WhileConnected, NeedsToken])
async def register(
    cookie: CookieDep,
    authenticator: AuthenticatorDep,
    credentials: CredentialsDep,
    session: SessionIfAny,
    names: NamesDep,
    settings: SettingsDep,
    body: Registration,
) -> NewAccount:
    """Give the calling guest a unique name and a password. They keep their id, tokens, games and results.

    With an invitation it needs no guest, and sets the cookie, but never over a valid one.
    403 `invitation_required`, `wrong_invitation`, `invitation_used` or `invitation_expired`.
    """
    database, limiter = authenticator
    credentials.check(session)
    # Nothing is said of the name until the caller has shown a right to enter.
    if body.invitation is not None:
        invitation = await authenticator.by_invitation(body.invitation)
        rate = limits.NAMES_BY_INVITATION
        await limiter.count((rate._replace(uses=rate.uses + 3 * invitation.uses), invitation.id))
        guest = allowed_to_play(session) if session and session.player.guest else None
    elif session is None and settings.members_only:
        raise ForbiddenError("invitation_required", Message("You need an invitation to make an account here."))
    else:
        guest = caller = allowed_to_play(credentials.require(session))
    name, recovery_code = await names.parse_for(guest, body.name), new_recovery_code()
    check_strength(body.password)
    await database.read(service.check_can_register, guest, name)
    await limiter.count((limits.REGISTRATIONS, limiter.address))
    account = name, await hash_password(body.password, limiter.address), recovery_code
    if body.invitation is None:
        player, token = await database.write(service.register, caller.id, *account), None
    else:
        player, token = await database.write(service.register_invited, invitation.id, guest, *account)
        if cookie.token is None:
            cookie.set(token)
    return NewAccount.of(player, recovery_code=recovery_code, token=token)


@router.post("/sessions", status_code=201, dependencies=[WhileConnected])
async def sign_in(
    cookie: CookieDep,
    database: DatabaseDep,
    authenticator: AuthenticatorDep,
    caller: SessionIfAny,
    body: Annotated[SignIn, Body()],
) -> ProfileWithToken:
    """Sign in with a password or another device's code, and set the cookie. After too many wrong ones, 429.

    403 `wrong_credentials`, `wrong_device_code`, `device_code_used` or `device_code_expired`.
    """
    if isinstance(body, DeviceSignIn):
        player = await authenticator.by_device_code(body.device_code)
        issue_token = partial(use_link, code=body.device_code)
    else:
        account = await authenticator.by_password(body.name, body.password)
        player, issue_token = account.player, partial(service.sign_in, account=account)
    if body.bring_games:
        await bring_games(database, caller, player.id)
    token = await database.write(issue_token)
    cookie.set(token)
    return ProfileWithToken.of(player, token=token)


@router.post("/players/me/device-links", status_code=201)
async def create_device_link(site: SiteUrl, database: DatabaseDep, session: AnySession) -> DeviceLink:
    """A code that signs another device in as the caller, who may be a guest: once, within ten minutes."""
    allowed_to_play(session)
    code, expires_at = await database.write(create_link, session)
    url = f"{site}/account#code={code}"
    qr = await run_long(qr_code, url)
    return DeviceLink(code=code, expires_at=rfc3339(expires_at), url=url, qr=qr.decode() if qr else None)


@router.post("/sessions/preview")
async def preview_device_code(authenticator: AuthenticatorDep, body: DeviceCode) -> PlayerBadge:
    """Whose code this is, so that a device can ask before it signs in. It is refused as a sign-in would be."""
    return PlayerBadge.of(await authenticator.by_device_code(body.device_code))


@router.get("/sessions/current")
async def get_session(cookie: CookieDep, session: SessionIfAny) -> CurrentSession:
    """Who is calling. Unlike `GET /players/me`, nobody is not an error."""
    if session is None:
        return CurrentSession(player=None)
    cookie.renew()
    return CurrentSession(player=Profile.of(session.player))


@router.delete("/sessions/current", status_code=204)
async def sign_out(cookie: CookieDep, database: DatabaseDep, session: AnySession) -> None:
    """Revoke the token that this request carries. A guest with no other token cannot come back."""
    await database.write(revoke_token, session.player.id, session.token_id)
    cookie.clear()


@router.post("/accounts/me/password", status_code=204)
async def change_password(
    database: DatabaseDep, session: AnySession, authenticator: AuthenticatorDep, body: PasswordChange
) -> None:
    """Change the password and sign out every other device. API tokens keep working, unless `revoke_tokens`."""
    check_strength(body.new_password)
    account = await authenticator.confirm(session.player, body.password)
    password_hash = await hash_password(body.new_password, authenticator.limiter.address)
    await database.write(service.change_password, account, password_hash, session.token_id, body.revoke_tokens)


@router.post("/accounts/me/recovery-code")
async def renew_recovery_code(
    database: DatabaseDep, caller: Caller, authenticator: AuthenticatorDep, body: PasswordProof
) -> NewRecoveryCode:
    """Get a new recovery code. The old one stops working."""
    account, recovery_code = await authenticator.confirm(caller, body.password), new_recovery_code()
    await database.write(service.renew_recovery_code, account, recovery_code)
    return NewRecoveryCode(recovery_code=recovery_code)


@router.post("/accounts/recovery", dependencies=[WhileConnected])
async def recover_account(
    cookie: CookieDep, database: DatabaseDep, authenticator: AuthenticatorDep, caller: SessionIfAny, body: Recovery
) -> RecoveredAccount:
    """Set a new password with the recovery code, and sign in. Every older token is revoked; the code is replaced."""
    check_strength(body.new_password)
    account = await authenticator.by_recovery_code(body.name, body.recovery_code)
    password_hash = await hash_password(body.new_password, authenticator.limiter.address)
    if body.bring_games:
        await bring_games(database, caller, account.player.id)
    recovery_code = new_recovery_code()
    token = await database.write(service.recover, account, password_hash, recovery_code)
    cookie.set(token)
    return RecoveredAccount.of(account.player, token=token, recovery_code=recovery_code)


@router.post("/accounts/me/bot")
async def declare_bot(database: DatabaseDep, caller: Caller) -> Profile:
    """Declare this account a bot, for good. Its results, past and future, rank on the bots' boards."""
    service.require_account(caller)
    bot = await database.write(service.declare_bot, caller.id)
    await _for_a_while(finish_relisting(database, bot.id))
    return Profile.of(bot)


@router.delete("/players/me", status_code=204)
async def delete_me(
    cookie: CookieDep,
    deleter: _DeleterDep,
    session: AnySession,
    authenticator: AuthenticatorDep,
    settings: SettingsDep,
    body: PasswordProof | None = None,
) -> None:
    """Delete the caller with all their games and results. An account must give its password.

    One that has none must have signed in within ten minutes: 403 `sign_in_again`.
    The name and the tokens go at once. Years of games may take a minute more to go, even after the reply.
    """
    issuer = settings.oidc_issuer
    if not session.player.guest and not await authenticator.database.read(confirm_without_password, session, issuer):
        await authenticator.confirm(session.player, body.password if body else None)
    await deleter.begin(session.player.id)
    await _for_a_while(deleter.finish(session.player.id))
    cookie.clear()


@router.get("/players/deleted")
async def find_deleted_players(
    database: DatabaseDep, ids: Annotated[list[PlayerId], Query(alias="id", max_length=20)]
) -> DeletedPlayers:
    """Which of these ids are no player's, so that a device can forget one who was deleted from another."""
    return DeletedPlayers(ids=await database.read(deleted_among, ids))


@record_router.get("/record")
async def get_my_record(database: DatabaseDep, caller: Caller) -> PlayerRecord:
    """Totals for each game and for each kind of it, the daily streak, and the Vegas balance."""
    return await database.read_long(read_record, caller.id)


@record_router.get("/calendar")
async def get_my_calendar(
    database: DatabaseDep, caller: Caller, since: date | None = None, until: date = date.max
) -> Page[CalendarEntry]:
    """The dailies that the caller attempted or won between two dates, both included; by default, in the last year."""
    since = since or date_of(database.clock()) - timedelta(days=366)
    return Page(items=await database.read_long(read_calendar, caller.id, since, until), next_cursor=None)


@record_router.get("/export", response_model=Export, dependencies=[CountDownload])
async def export_my_data(database: DatabaseDep, language: LanguageDep, session: AnySession) -> Response:
    """All of the caller's data, as a file."""
    chunks = export_chunks(database, await database.read_long(read_head, session.player, language))
    return StreamingResponse(chunks, media_type="application/json", headers=attachment("klondike-export.json"))


@notice_router.get("")
async def list_notices(database: DatabaseDep, language: LanguageDep, session: AnySession) -> Page[NoticeView]:
    """What happened to the caller while they were not looking, such as a rename or a daily's close. Newest first."""
    found = await database.read(notices.read_notices, session.player)
    return Page(items=[NoticeView.of(notice, language) for notice in found], next_cursor=None)


@notice_router.delete("/{notice_id}", status_code=204)
async def dismiss_notice(database: DatabaseDep, session: AnySession, notice_id: str) -> None:
    """Dismiss a notice, on every device."""
    await database.write(notices.dismiss_notice, session.player, notice_id)


@admin_router.post("/players/{player_id}/recovery-code")
async def reset_recovery_code(database: DatabaseDep, caller: Caller, player_id: str) -> NewRecoveryCode:
    """For a player who has lost their way in. They are told. 403 `protected_player` for a moderator."""
    return NewRecoveryCode(recovery_code=await database.write(helping.reset, caller.id, player_id))


@admin_router.delete("/players/{player_id}", status_code=204)
async def delete_player(deleter: _DeleterDep, database: DatabaseDep, caller: Caller, player_id: str) -> None:
    """As if they had deleted themselves. 403 `protected_player` for a moderator."""
    await database.write(helping.delete, caller.id, player_id)
    await _for_a_while(deleter.finish(player_id))


@admin_router.get("/idle-players")
async def preview_idle_players(database: DatabaseDep, since: date) -> IdlePlayers:
    """Who has not visited, played or hosted since this date began, in UTC. Moderators are left out."""
    return await database.read_long(helping.find_idle, since, MOST_REMOVED_AT_ONCE)


@admin_router.post("/idle-players/removals")
async def remove_idle_players(
    deleter: _DeleterDep, database: DatabaseDep, caller: Caller, body: IdleRemoval
) -> RemovedPlayers:
    """Delete the players of a preview, but for any who have come back since."""
    removed = await helping.remove_idle(database, caller.id, body.since, body.player_ids)
    await _for_a_while(deleter.resume())
    return RemovedPlayers(removed=removed)
