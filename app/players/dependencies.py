"""Telling who sent a request, from its bearer token or its cookie."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.security import HTTPBearer
from starlette.requests import cookie_parser

from app.db.database import Database
from app.errors import ForbiddenError
from app.players.credentials import Credentials, allowed_to_play
from app.players.name_policy import NamePolicy
from app.players.queries import Player, Session, find_session
from app.players.visits import note_visit
from app.settings import Settings
from app.web.dependencies import DatabaseDep, SettingsDep, provided
from app.web.language import COOKIE_SECONDS
from klondike_engine.messages import Message

COOKIE = "klondike_token"
SESSION = "klondike.session"
"""The scope key of the request's session, once it has been looked for."""


def credentials_in(headers: dict[bytes, bytes]) -> Credentials:
    """A request with an Authorization header never falls back on the cookie."""
    player_id = headers.get(b"klondike-player", b"").decode("latin-1") or None
    if (authorization := headers.get(b"authorization")) is None:
        return Credentials(_cookie_in(headers)[1], player_id)
    scheme, _, token = authorization.decode("latin-1").partition(" ")
    return Credentials(token.strip() if scheme.lower() == "bearer" else None, player_id)


def _spare_cookie_name(headers: dict[bytes, bytes]) -> str:
    """Browsers share cookies between the ports of a host, so another server may already use the usual name."""
    port = headers.get(b"host", b"").rpartition(b":")[2]
    return f"{COOKIE}_{port.decode() if port.isdigit() else 0}"


def _cookie_in(headers: dict[bytes, bytes]) -> tuple[str, str | None]:
    cookies = cookie_parser(headers.get(b"cookie", b"").decode("latin-1"))
    name = spare if (spare := _spare_cookie_name(headers)) in cookies else COOKIE
    return name, cookies.get(name)


@dataclass
class SessionCookie:
    name: str
    token: str | None
    """None unless this server knows it."""
    request: Request
    response: Response

    def set(self, token: str) -> None:
        secure = self.request.scope["scheme"] == "https"
        self.response.set_cookie(self.name, token, COOKIE_SECONDS, httponly=True, samesite="lax", secure=secure)

    def renew(self) -> None:
        """So that a regular's cookie never runs out."""
        if self.token is not None and "authorization" not in self.request.headers:
            self.set(self.token)

    def clear(self) -> None:
        if "authorization" not in self.request.headers:
            self.response.delete_cookie(self.name, httponly=True, samesite="lax")


async def _cookie(request: Request, response: Response, database: DatabaseDep) -> SessionCookie:
    headers = dict(request.scope["headers"])
    name, token = _cookie_in(headers)
    if token is not None and await database.read(find_session, token) is None:
        name, token = _spare_cookie_name(headers), None
    return SessionCookie(name, token, request, response)


async def _credentials(request: Request) -> Credentials:
    return credentials_in(dict(request.scope["headers"]))


NamesDep = Annotated[NamePolicy, provided(NamePolicy)]
CookieDep = Annotated[SessionCookie, Depends(_cookie)]
CredentialsDep = Annotated[Credentials, Depends(_credentials)]
NeedsToken = Depends(HTTPBearer(auto_error=False))
"""It only marks a route in the OpenAPI description."""


async def session_of(request: Request) -> Session | None:
    if SESSION not in request.scope:
        token, database = credentials_in(dict(request.scope["headers"])).token, request.app.state.parts[Database]
        request.scope[SESSION] = found = None if token is None else await database.read(find_session, token)
        if found:
            note_visit(database, found.player)
    session: Session | None = request.scope[SESSION]
    return session


SessionIfAny = Annotated[Session | None, Depends(session_of)]


async def _session(credentials: CredentialsDep, session: SessionIfAny, _: Annotated[object, NeedsToken]) -> Session:
    return credentials.require(session)


AnySession = Annotated[Session, Depends(_session)]
"""The caller's session, even if they are banned: they may still sign out and export their data."""


async def _caller(session: AnySession) -> Player:
    return allowed_to_play(session)


async def _visitor_id(credentials: CredentialsDep, session: SessionIfAny) -> str | None:
    credentials.check(session)
    return None if session is None else session.player.id


Caller = Annotated[Player, Depends(_caller)]
VisitorId = Annotated[str | None, Depends(_visitor_id)]
"""For public routes: the caller, if they sent a valid token."""


async def saved_language(database: Database, headers: dict[bytes, bytes]) -> str | None:
    token = credentials_in(headers).token
    session = None if token is None else await database.read(find_session, token)
    return session.player.language if session else None


def check_ranked_play(settings: Settings, player: Player) -> None:
    if settings.require_account and player.guest:
        message = Message("On this server, dailies and races need an account. Make one first.")
        raise ForbiddenError("account_required", message)


async def _competitor(settings: SettingsDep, caller: Caller) -> Player:
    check_ranked_play(settings, caller)
    return caller


Competitor = Annotated[Player, Depends(_competitor)]
"""The caller, if they may play ranked games here."""
