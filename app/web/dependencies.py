"""What any route can ask for."""

import asyncio
from collections.abc import AsyncIterator
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Annotated, Any, Literal

from fastapi import Depends, Query, Request
from starlette.requests import ClientDisconnect

from app.db.database import Database
from app.settings import Settings
from app.web.language import callers_language
from app.web.limits import DOWNLOADS, Limiter
from app.web.streams import StreamQuota, until_disconnect
from klondike_engine.messages import Language

API = "/api/v1"
ARRIVED_AT = "klondike.arrived_at"
"""The scope key of the time at which the whole request had come, before it waited in any queue."""
ROUTE = "klondike.route"
"""The scope key under which a route that skips the framework gives its name, for logs and metrics."""

Limit = Annotated[int, Query(ge=1, le=500, description="The most items to return.")]
Cursor = Annotated[str | None, Query(max_length=200, description="The `next_cursor` of the page before.")]
Undos = Annotated[Literal["any", "none"], Query(description="`none` ranks only the games that used no undo.")]


def provided(kind: type) -> Any:
    """A dependency on the one object of this type that the application factory made."""

    async def provide(request: Request) -> object:
        return request.app.state.parts[kind]

    return Depends(provide)


DatabaseDep = Annotated[Database, provided(Database)]
SettingsDep = Annotated[Settings, provided(Settings)]
StreamQuotaDep = Annotated[StreamQuota, provided(StreamQuota)]


async def _language(request: Request) -> Language:
    return await callers_language(request.scope)


async def _address(request: Request) -> str:
    """Who to count a request against. One IPv6 customer has a whole /64."""
    try:
        address = ip_address(request.client.host if request.client else "")
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


async def site_url(request: Request) -> str:
    """The site's own address, with no slash at the end."""
    settings: Settings = request.app.state.parts[Settings]
    return settings.public_url or str(request.base_url).removesuffix("/")


SiteUrl = Annotated[str, Depends(site_url)]
LanguageDep = Annotated[Language, Depends(_language)]
Address = Annotated[str, Depends(_address)]


async def _limiter(database: DatabaseDep, settings: SettingsDep, address: Address) -> Limiter:
    return Limiter(database, settings.rate_limits, address, settings.limits_raised_by(address))


LimiterDep = Annotated[Limiter, Depends(_limiter)]


async def _count_download(limiter: LimiterDep) -> None:
    await limiter.count((DOWNLOADS, limiter.address))


CountDownload = Depends(_count_download)


async def _while_connected(request: Request) -> AsyncIterator[None]:
    await request.body()  # first, or the watcher would swallow it

    async def watch() -> None:
        await until_disconnect(request.receive)
        limit.reschedule(0)

    try:
        async with asyncio.timeout(None) as limit:
            watcher = asyncio.create_task(watch())
            try:
                yield
            finally:
                watcher.cancel()
    except TimeoutError:
        if limit.expired():
            raise ClientDisconnect from None
        raise


WhileConnected = Depends(_while_connected, scope="function")
"""Cancels the route, and so its solver jobs, when the caller hangs up."""
