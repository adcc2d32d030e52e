"""The browser's files, served from memory.

A page names its assets under `/static/<hash of every file>/`, so they can be cached for ever, and a
browser can never mix files from two versions. Each language is a version, since the scripts hold its words.
Pages themselves are revalidated on every visit.
"""

import gzip
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from hashlib import sha256
from html import escape
from importlib.resources import files
from pathlib import PurePosixPath

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.types import Receive, Scope, Send

from app.errors import NotFoundError
from app.languages import FOLDER, LANGUAGES
from app.paths import STATIC, TEMPLATES
from app.scheduling.long_work import run_long
from app.scheduling.single_flight import SingleFlight
from app.server import bundles
from app.server.access import STRANGERS
from app.server.script_words import translated
from app.server.site import Site
from app.web.dependencies import site_url
from app.web.language import language_of
from klondike_engine.messages import ENGLISH, Language, Message

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors {}"
)
_FRAMEABLE = "embed.html"
_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".woff2": "font/woff2",
}
_SWAGGER_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")

_NAMED_AS_THEIR_TEMPLATES = """play review daily standings matches match projector groups record guide account docs
    solve player shared puzzles lesson offline admin privacy embed"""
# The template behind each address.
PAGES = {f"/{name}": f"{name}.html" for name in _NAMED_AS_THEIR_TEMPLATES.split()} | {
    "/": "play.html",
    "/join": "match.html",
    "/sso": "account.html",  # where the sign-in provider sends the browser back to
}
_NOT_FOUND = "/not-found"
_WORKER = "/sw.js"  # one for all languages
_TEMPLATES = {
    **PAGES,
    **{f"/{name}": name for name in ("sw.js", "manifest.webmanifest", "robots.txt")},
    _NOT_FOUND: "not-found.html",
}


@dataclass
class _File:
    name: str
    content: bytes

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    @cached_property
    def etag(self) -> str:
        return f'W/"{sha256(self.content).hexdigest()[:12]}"'

    def reply(self, request: Request, caching: str, status: int = 200) -> Response:
        headers = {
            "Cache-Control": caching,
            "ETag": self.etag,
            "Vary": "Accept-Encoding",
            "Content-Security-Policy": _POLICY.format("*" if self.name == _FRAMEABLE else "'none'"),
            "Referrer-Policy": "same-origin",
        }
        if status == 200 and request.headers.get("if-none-match") == self.etag:
            return Response(status_code=304, headers=headers)
        content = self.content
        if "gzip" in request.headers.get("accept-encoding", "") and len(self.gzipped) < len(content):
            content, headers["Content-Encoding"] = self.gzipped, "gzip"
        return Response(content, status, headers, media_type=_MEDIA_TYPES[PurePosixPath(self.name).suffix])


def _read_assets(language: Language) -> dict[str, _File]:
    paths = {path.relative_to(STATIC).as_posix(): path for path in sorted(STATIC.rglob("*"))}
    swagger = {f"swagger/{name}": files("fastapi_offline") / "static" / name for name in _SWAGGER_FILES}
    scripts = {name: translated(paths[name].read_text("utf-8"), language) for name in paths if name.endswith(".js")}
    return {
        name: _File(name, scripts[name].encode() if name in scripts else path.read_bytes())
        for name, path in (paths | swagger).items()
        if PurePosixPath(name).suffix in _MEDIA_TYPES
    }


def _version(assets: dict[str, _File]) -> str:
    """The templates and catalogues count too, since the service worker keeps a page together with its assets."""
    templates = [_File(path.name, path.read_bytes()) for path in sorted([*TEMPLATES.iterdir(), *FOLDER.glob("*.po")])]
    return sha256("".join(file.name + file.etag for file in [*assets.values(), *templates]).encode()).hexdigest()[:12]


class _Bundles:
    """The joined files that the pages name. Each is made when it is first asked for."""

    def __init__(self, read: bundles.Read) -> None:
        self._read = read
        self._makers: dict[str, Callable[[], _File]] = {}

    def script(self, main: str) -> str:
        return self._add(f"js/{main.removesuffix('.js')}.bundle.js", partial(bundles.script, self._read, f"js/{main}"))

    def styles(self, names: list[str]) -> str:
        sheets = [f"css/{name}.css" for name in names]
        return self._add(f"css/{'.'.join(names)}.bundle.css", partial(bundles.style_sheet, self._read, sheets))

    def _add(self, name: str, make: Callable[[], str]) -> str:
        self._makers.setdefault(name, cache(lambda: _File(name, make().encode())))
        return name

    async def get(self, name: str) -> _File | None:
        return await run_long(self._makers[name]) if name in self._makers else None


def _render(site: Site, language: Language, joined: _Bundles, version: str) -> dict[str, _File]:
    """Everything that has an address of its own, in one language."""
    jinja = Environment(
        loader=FileSystemLoader([TEMPLATES, STATIC]),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.install_gettext_translations(language.catalogue, newstyle=True)  # type: ignore[attr-defined]
    jinja.globals.update(language=language.locale.replace("_", "-"), static=f"/static/{version}", bundles=joined)
    jinja.globals["art"] = sorted(f"/static/{version}/art/{path.name}" for path in STATIC.glob("art/*.svg"))
    jinja.globals.update(languages=list(LANGUAGES), site=site)
    for name in ("play", "offline"):
        jinja.globals[f"{name}_files"] = [
            *vars(jinja.get_template(f"{name}.html").make_module({"name": name}))["files"].values()
        ]
    pages = {}
    for address, template in _TEMPLATES.items():
        text = jinja.get_template(template).render(name=PurePosixPath(template).stem, is_public=address in STRANGERS)
        pages[address] = _File(template, (bundles.minified(text) if address == _WORKER else text).encode())
    return pages


def _with_preview(page: _File, site: str) -> _File:
    """The picture is the same for every link, and shows only the backs of cards."""
    tag = f'<meta property="og:image" content="{escape(site)}/preview.png">'
    return _File(page.name, page.content.replace(b"</head>", f"  {tag}\n</head>".encode(), 1))


class _Edition:
    """The site in one language."""

    def __init__(self, site: Site, language: Language, version: str | None = None) -> None:
        self.assets = _read_assets(language)
        self.version = version or _version(self.assets)
        self._bundles = _Bundles(lambda name: self.assets[name].content.decode())
        self.pages = _render(site, language, self._bundles, self.version)

    async def asset(self, name: str) -> _File | None:
        return self.assets.get(name) or await self._bundles.get(name)


def serve_pages(app: FastAPI, site: Site) -> None:
    english = _Edition(site, ENGLISH)
    editions, making = {ENGLISH: english}, SingleFlight[Language, None]()

    def version_in(language: Language) -> str:
        return english.version if language is ENGLISH else f"{english.version}-{language.code}"

    async def edition(language: Language) -> _Edition:
        """Made when first asked for, so that the server starts quickly."""

        async def make() -> None:
            editions[language] = await run_long(_Edition, site, language, version_in(language))

        if language not in editions:
            await making.run(language, make)
        return editions[language]

    async def page(request: Request) -> Response:
        address = request.scope["route"].path
        pages = (await edition(ENGLISH if address == _WORKER else language_of(request.scope))).pages
        return _with_preview(pages[address], await site_url(request)).reply(request, "no-cache")

    async def preview(request: Request) -> Response:
        """At an address that outlives this version, since other sites keep it."""
        return english.assets["icons/preview.png"].reply(request, "public, max-age=86400")

    async def asset(request: Request) -> Response:
        language = next(
            (each for each in LANGUAGES.values() if version_in(each) == request.path_params["version"]), None
        )
        file = language and await (await edition(language)).asset(request.path_params["name"])
        if not file:
            raise NotFoundError(Message("There is no such file in this version of the site."))
        return file.reply(request, "public, max-age=31536000, immutable")

    async def unknown_address(scope: Scope, receive: Receive, send: Send) -> None:
        """A person who has mistyped an address gets a page, and a program the usual problem."""
        is_browsing = scope["type"] == "http" and "text/html" in Request(scope).headers.get("accept", "")
        if (meant := scope["path"].rstrip("/") or "/") in PAGES:
            query = scope["query_string"].decode("latin-1")
            await RedirectResponse(f"{meant}?{query}" if query else meant, 308)(scope, receive, send)
        elif is_browsing and not scope["path"].startswith("/api/"):
            not_found_page = (await edition(language_of(scope))).pages[_NOT_FOUND]
            await not_found_page.reply(Request(scope), "no-store", 404)(scope, receive, send)
        else:
            await app.router.not_found(scope, receive, send)

    app.router.default = unknown_address
    for address in sorted(english.pages.keys() - {_NOT_FOUND}):
        app.add_api_route(address, page, methods=["GET", "HEAD"], include_in_schema=False)
    app.add_api_route("/preview.png", preview, methods=["GET", "HEAD"], include_in_schema=False)
    app.add_api_route("/static/{version}/{name:path}", asset, methods=["GET", "HEAD"], include_in_schema=False)
