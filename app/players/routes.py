from datetime import date

from fastapi import APIRouter

from app.clock import instant_of, midnight
from app.errors import ForbiddenError, InvalidError
from app.players import service, tokens
from app.players.credentials import allowed_to_play
from app.players.dependencies import AnySession, Caller, CookieDep, NamesDep
from app.players.names import parse_name
from app.players.preferences import encode_settings, parse_language, parse_time_zone
from app.players.schemas import (
    CreatedToken,
    NewPlayer,
    NewToken,
    PlayerChanges,
    Profile,
    ProfileWithToken,
    TokenSummary,
)
from app.schemas import Page
from app.web import limits
from app.web.dependencies import API, DatabaseDep, LimiterDep, SettingsDep
from klondike_engine.messages import Message

router = APIRouter(prefix=f"{API}/players", tags=["Players"])


@router.post("", status_code=201)
async def create_player(
    cookie: CookieDep,
    database: DatabaseDep,
    limiter: LimiterDep,
    names: NamesDep,
    settings: SettingsDep,
    body: NewPlayer | None = None,
) -> ProfileWithToken:
    """Become a guest, with no sign-up. Sets the cookie, but never over a valid one. On a site for members, 403."""
    if settings.members_only:
        raise ForbiddenError("members_only", Message("This site is for its members. Sign in to go on."))
    name = None if body is None or body.name is None else await names.parse_for(None, body.name)
    await limiter.count((limits.SIGN_UPS, limiter.address))
    player, token = await database.write(service.create_guest, name)
    if cookie.token is None:
        cookie.set(token)
    return ProfileWithToken.of(player, token=token)


@router.get("/me")
async def get_me(cookie: CookieDep, session: AnySession) -> Profile:
    """The caller."""
    cookie.renew()
    return Profile.of(session.player)


@router.patch("/me")
async def rename_me(database: DatabaseDep, names: NamesDep, session: AnySession, body: PlayerChanges) -> Profile:
    """Set the caller's name, time zone, language, settings or `public`.

    An account's name is nobody else's: 409 `name_taken`. A banned player can set all but the name.
    """
    name = None if body.name is None else await names.parse_for(allowed_to_play(session), body.name)
    preferences: dict[str, object] = {}
    if body.public is not None:
        preferences["public"] = body.public
    if body.time_zone is not None:
        preferences["time_zone"] = parse_time_zone(body.time_zone)
    if "language" in body.model_fields_set:
        preferences["language"] = None if body.language is None else parse_language(body.language)
    if body.settings is not None:
        preferences["settings"] = encode_settings(body.settings)
    changes = name, preferences, body.changed_settings
    return Profile.of(await database.write(service.change_profile, session.player.id, *changes))


@router.post("/me/tokens", status_code=201)
async def create_token(database: DatabaseDep, session: AnySession, body: NewToken | None = None) -> CreatedToken:
    """Make an API token for the caller, so that a player in a browser can use curl too."""
    allowed_to_play(session)
    body = body or NewToken.model_validate({})
    label = parse_name(body.label, Message("That label cannot be used.")) if body.label else None
    asked = None if body.expires_at is None else instant_of(body.expires_at)
    if asked is not None and not database.clock() < asked < midnight(date.max):
        raise InvalidError("invalid_request", Message("A token must expire at a time to come."))
    token = await database.write(service.create_api_token, session, label, body.scope, asked)
    return CreatedToken(**token.stored._asdict(), token=token.secret)


@router.get("/me/tokens")
async def list_tokens(database: DatabaseDep, caller: Caller) -> Page[TokenSummary]:
    """The caller's API tokens, newest first."""
    held = await database.read(tokens.list_tokens, caller.id, "api")
    return Page(items=[TokenSummary(**token._asdict()) for token in held], next_cursor=None)


@router.delete("/me/tokens/{token_id}", status_code=204)
async def revoke_token(database: DatabaseDep, caller: Caller, token_id: str) -> None:
    """Revoke an API token. It stops working at once, on every server."""
    await database.write(tokens.revoke_token, caller.id, token_id)
