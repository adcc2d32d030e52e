import secrets
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from app.accounts.bringing import bring_games
from app.accounts.dependencies import AuthenticatorDep
from app.accounts.passwords import check_strength, hash_password, new_recovery_code
from app.accounts.schemas import NewRecoveryCode, PasswordProof
from app.clock import SECOND
from app.errors import ConflictError, InvalidError, NotFoundError
from app.players.credentials import allowed_to_play
from app.players.default_names import DefaultName
from app.players.dependencies import AnySession, Caller, CookieDep, CredentialsDep, NamesDep, SessionIfAny
from app.players.identities import find_identity
from app.players.name_policy import NamePolicy
from app.players.queries import Session, get_player, has_password
from app.players.schemas import ProfileWithToken
from app.sso import service
from app.sso.provider import Provider, Visit, refusal
from app.sso.schemas import (
    BegunSignOn,
    FinishSignOn,
    FirstPassword,
    NewSignOn,
    ProviderReply,
    SignOnPreview,
    SignOnStatus,
)
from app.web import limits
from app.web.dependencies import API, DatabaseDep, LimiterDep, SettingsDep
from klondike_engine.messages import Message

router = APIRouter(prefix=API, tags=["Accounts"])

COOKIE = "klondike_sign_on"


async def _provider(request: Request, limiter: LimiterDep) -> Provider:
    provider: Provider | None = request.app.state.parts.get(Provider)
    if provider is None:
        raise NotFoundError(Message("This site has no single sign-on."))
    await limiter.count((limits.SIGN_ONS, limiter.address))
    return provider


_ProviderDep = Annotated[Provider, Depends(_provider)]


@router.get("/sign-on")
async def get_sign_on_status(database: DatabaseDep, settings: SettingsDep, session: SessionIfAny) -> SignOnStatus:
    """Whether this site has single sign-on, and the caller's ways of signing in."""
    return await database.read(service.read_status, settings, session)


@router.post("/sign-on", status_code=201)
async def begin_sign_on(
    request: Request,
    response: Response,
    provider: _ProviderDep,
    database: DatabaseDep,
    authenticator: AuthenticatorDep,
    credentials: CredentialsDep,
    session: SessionIfAny,
    body: NewSignOn,
) -> BegunSignOn:
    """Begin a visit to the provider, and set the cookie that the next two steps need. 503 `provider_unavailable`."""
    linking_id = None
    if body.link:
        linking_id = (
            await authenticator.confirm(allowed_to_play(credentials.require(session)), body.password)
        ).player.id
    # A browser's tabs share the cookie, and each has a state of its own.
    cookie = request.cookies.get(COOKIE, "")
    visit = Visit(cookie if len(cookie) == 64 and cookie.isalnum() else secrets.token_hex(32), secrets.token_hex(16))
    url = await provider.address_for(visit, ask_again=body.ask_again)
    await database.write(service.begin, visit, linking_id)
    secure = request.scope["scheme"] == "https"
    response.set_cookie(COOKIE, visit.cookie, service.LIFETIME // SECOND, httponly=True, samesite="lax", secure=secure)
    return BegunSignOn(url=url)


@router.post("/sign-on/preview")
async def preview_sign_on(
    request: Request,
    provider: _ProviderDep,
    database: DatabaseDep,
    settings: SettingsDep,
    session: SessionIfAny,
    body: ProviderReply,
) -> SignOnPreview:
    """Check what the provider sent the browser back with. Nobody is signed in or out yet.

    403 `sign_on_over`, `sign_on_declined`, `sign_on_failed` or `not_in_group`; 409 `player_changed`, `other_identity`
    or `identity_taken`; 503 `provider_unavailable`.
    """
    visit = Visit(request.cookies.get(COOKIE, ""), body.state)
    if (await database.read(service.get_sign_on, visit)).answer is None:
        if body.error or not body.code:
            raise refusal(body.error)
        answer = await provider.answer_to(visit, body.code)
        await database.write(service.keep_answer, visit, answer)
        identity = await database.read(find_identity, settings.oidc_issuer, subject=answer.subject)
        await service.follow_groups(database, identity, moderator=answer.moderator)
    return SignOnPreview(outcome=(await database.read(service.judge, settings.oidc_issuer, visit, session)).outcome)


@router.post("/sign-on/finish", dependencies=[Depends(_provider)])
async def finish_sign_on(
    request: Request,
    cookie: CookieDep,
    database: DatabaseDep,
    settings: SettingsDep,
    names: NamesDep,
    credentials: CredentialsDep,
    session: SessionIfAny,
    body: FinishSignOn,
) -> ProfileWithToken:
    """Do what the preview said, once, and set the cookie."""
    issuer, visit = settings.oidc_issuer, Visit(request.cookies.get(COOKIE, ""), body.state)
    outcome, answer, known = await database.read(service.judge, issuer, visit, session)
    if known and body.bring_games:
        await bring_games(database, session, known.player_id)
    name = await _first_name(names, session, answer.name) if outcome == "register" else ""
    player_id, token = await database.write(service.finish, issuer, visit, credentials.token, answer.subject, name)
    if known is None:
        identity = await database.read(find_identity, issuer, subject=answer.subject)
        await service.follow_groups(database, identity, moderator=answer.moderator)
    cookie.set(token)
    return ProfileWithToken.of(await database.read(get_player, player_id), token=token)


async def _first_name(names: NamePolicy, guest: Session | None, offered: str | None) -> str:
    """The one that a guest chose, or else the provider's, if the site allows it."""
    if guest and not isinstance(guest.player.name, DefaultName):
        return guest.player.name
    with suppress(InvalidError):
        return await names.parse_for(guest.player if guest else None, offered or "")
    return ""


@router.delete("/accounts/me/sign-on", status_code=204)
async def unlink_sign_on(
    database: DatabaseDep, caller: Caller, authenticator: AuthenticatorDep, body: PasswordProof
) -> None:
    """Stop signing in through the provider. It takes the password, so nobody is locked out: 409 `no_password`."""
    if not await database.read(has_password, caller.id):
        raise ConflictError("no_password", Message("This account has no password, so it could not sign in again."))
    await authenticator.confirm(caller, body.password)
    await service.unlink(database, caller)


@router.post("/accounts/me/first-password")
async def add_password(
    database: DatabaseDep, settings: SettingsDep, limiter: LimiterDep, session: AnySession, body: FirstPassword
) -> NewRecoveryCode:
    """Give a password to an account that has none. It must have just signed in: 403 `sign_in_again`."""
    check_strength(body.new_password)
    await limiter.count((limits.REGISTRATIONS, limiter.address))
    password_hash, recovery_code = await hash_password(body.new_password, limiter.address), new_recovery_code()
    await database.write(service.add_password, settings, session, password_hash, recovery_code)
    return NewRecoveryCode(recovery_code=recovery_code)
