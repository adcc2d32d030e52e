"""Talking to the provider. Authlib does the protocol, and is imported only on a site that uses it."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from app.errors import AppError, ForbiddenError, UnavailableError
from app.players.tokens import hash_secret
from app.settings import Settings
from klondike_engine.messages import Message

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 8  # for all of one step's requests together; a page waits for longer
_NAME_CLAIMS = ("preferred_username", "nickname", "given_name", "name")
_LONGEST_CLAIM = 255
_UNAVAILABLE = Message("The sign-in provider is not answering. Nothing has changed here. Try again in a moment.")
_FAILED = Message("The sign-in provider did not confirm who you are. Try again, or tell the operator of this site.")
_DECLINED = Message("The sign-in was cancelled, or the provider refused it.")


class Visit(NamedTuple):
    """One trip to the provider. Its secrets follow from the browser's cookie, so the database holds none of them."""

    cookie: str
    state: str

    def secret(self, use: str) -> str:
        return hash_secret(repr((use, *self)))


class Answer(NamedTuple):
    subject: str
    name: str | None
    may_enter: bool
    moderator: bool


class Provider:
    def __init__(self, settings: Settings) -> None:
        import httpx2
        from authlib.integrations.starlette_client import OAuth

        self._settings = settings
        self._registry = OAuth
        self._certificates = httpx2.create_ssl_context()  # once, since it is slow
        self._redirect_uri = f"{settings.public_url}/sso"
        self._entering, self._moderating = map(_listed, (settings.oidc_groups, settings.oidc_moderator_groups))

    async def address_for(self, visit: Visit, *, ask_again: bool) -> str:
        """Where to send the browser."""
        async with self._client() as client:
            scopes = ["openid", "profile"]
            # Some providers send groups only for a scope of that name, and others refuse a scope that they lack.
            if self._entering or self._moderating:
                offered = client.server_metadata.get("scopes_supported", ())
                scopes += [scope for scope in {"groups", self._settings.oidc_groups_claim} if scope in offered]
            request = await client.create_authorization_url(
                self._redirect_uri,
                scope=" ".join(scopes),
                state=visit.state,
                nonce=visit.secret("nonce"),
                code_verifier=visit.secret("verifier"),
                **({"prompt": "login"} if ask_again else {}),
            )
            return str(request["url"])

    async def answer_to(self, visit: Visit, code: str) -> Answer:
        async with self._client() as client:
            proof = {"code": code, "code_verifier": visit.secret("verifier")}
            token = await client.fetch_access_token(self._redirect_uri, **proof)
            claims = token["userinfo"] = await client.parse_id_token(token, visit.secret("nonce"))
            subject = claims["sub"]
            if not (isinstance(subject, str) and 0 < len(subject) <= _LONGEST_CLAIM and subject.isprintable()):
                raise ValueError
            claim = self._settings.oidc_groups_claim
            lacks_groups = (self._entering or self._moderating) and groups_in(claims, claim) is None
            if (lacks_groups or not _name_in(claims)) and "userinfo_endpoint" in client.server_metadata:
                claims = await client.userinfo(token=token) | claims
            groups = groups_in(claims, claim) or set()
        moderator = bool(groups & self._moderating)
        may_enter = moderator or not self._entering or bool(groups & self._entering)
        return Answer(subject, _name_in(claims), may_enter, moderator)

    @asynccontextmanager
    async def _client(self) -> AsyncIterator[Any]:
        """Discovery is made afresh each time: new keys are known at once, and nobody is sent to a dead provider."""
        settings = self._settings
        client = self._registry().register(
            "provider",
            client_id=settings.oidc_client_id,
            client_secret=settings.oidc_client_secret and settings.oidc_client_secret.get_secret_value(),
            server_metadata_url=f"{settings.oidc_issuer}/.well-known/openid-configuration",
            client_kwargs={"code_challenge_method": "S256", "verify": self._certificates, "timeout": None},
        )
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                methods = (await client.load_server_metadata()).get("token_endpoint_auth_methods_supported")
                if methods and "client_secret_basic" not in methods:
                    client.client_kwargs["token_endpoint_auth_method"] = "client_secret_post"
                yield client
        except Exception as error:  # a reply can be wrong in any way
            raise _explain(error) from None


def refusal(error: str) -> AppError:
    """For the `error` with which the provider sent the browser back."""
    if error == "access_denied":
        return ForbiddenError("sign_on_declined", _DECLINED)
    log.warning("Single sign-on failed: the provider said %s", error if re.fullmatch("[a-z_]{1,40}", error) else "no")
    if error in ("server_error", "temporarily_unavailable"):
        return UnavailableError("provider_unavailable", _UNAVAILABLE, 10)
    return ForbiddenError("sign_on_failed", _FAILED)


def _explain(error: Exception) -> AppError:
    """The provider's own prose is never logged, since it may quote a code or a secret."""
    import httpx2
    from authlib.integrations.base_client import errors

    is_ours = isinstance(error, httpx2.HTTPError | errors.InvalidIDTokenError | errors.MismatchingIssuerError)
    if isinstance(error, errors.OAuthError) and not is_ours:
        return refusal(str(error.error))
    log.warning("Single sign-on failed: %s %s", type(error).__name__, str(error).partition("\n")[0] if is_ours else "")
    if isinstance(error, TimeoutError | httpx2.HTTPError):
        return UnavailableError("provider_unavailable", _UNAVAILABLE, 10)
    return ForbiddenError("sign_on_failed", _FAILED)


def _listed(setting: str) -> set[str]:
    return set(filter(None, map(str.strip, setting.split(","))))


def groups_in(claims: Mapping[str, Any], name: str) -> set[str] | None:
    """A claim's name may have dots in it, or be a path such as `realm_access.roles`."""
    found: Any = claims
    for step in [name] if name in claims else name.split("."):
        found = found.get(step) if isinstance(found, Mapping) else None
    return None if found is None else set(map(str, found if isinstance(found, list | dict) else [found]))


def _name_in(claims: Mapping[str, Any]) -> str | None:
    """Never an email address, which many providers give as the user's name."""
    names = (name for claim in _NAME_CLAIMS if isinstance(name := claims.get(claim), str))
    return next((name[:_LONGEST_CLAIM] for name in names if name and name.isprintable() and "@" not in name), None)
