"""The operator's own words, and the pages that a public site needs."""

from urllib.robotparser import RobotFileParser

import httpx
import pytest
from markupsafe import escape

from app.server.pages import PAGES
from app.server.site import Site
from app.settings import Settings

WORDS = {name: f'<script>"{name}" {{{{ 7*7 }}}} %(x)s' for name in ("SITE_NAME", "CONTACT", "ANNOUNCEMENT")}
BARE_PAGES = {"/docs", "/embed", "/projector"}


def test_the_operators_words_show_on_the_pages_as_text(start_app):
    settings = {f"KLONDIKE_{name}": words for name, words in WORDS.items()}
    server = start_app(**settings, KLONDIKE_PRIVACY_NOTE="We are <b>a club</b>.\\nBackups last a week.")
    with httpx.Client(base_url=server.url, headers={"Accept": "text/html"}) as site:
        for address in [*PAGES, "/no-such-page"]:
            page = site.get(address).text
            assert '<script>"' not in page
            shown = [escape(words) in page for words in WORDS.values()]
            assert shown == [True, address not in BARE_PAGES, address not in BARE_PAGES], address
        assert site.get("/manifest.webmanifest").json()["name"] == WORDS["SITE_NAME"]
        privacy = site.get("/privacy", headers={"Accept-Language": "de"}).text
        assert ">We are &lt;b&gt;a club&lt;/b&gt;.</p>" in privacy and ">Backups last a week.</p>" in privacy


@pytest.mark.parametrize(
    ("contact", "link"),
    [
        ("cards@example.org", "mailto:cards@example.org"),
        ("https://example.org/contact", "https://example.org/contact"),
        ("javascript:alert(1)", None),
        ("Ask at the desk, or desk@example.org", None),
    ],
)
def test_a_contact_is_a_link_only_if_it_is_one_address(contact, link):
    assert Site.of(Settings(contact=contact)).contact_link == link


def test_only_the_embedded_board_may_be_framed_and_crawlers_keep_off_the_api(start_app):
    with httpx.Client(base_url=start_app().url) as site:
        policies = {address: site.get(address).headers["content-security-policy"] for address in PAGES}
        robots = site.get("/robots.txt")
    assert policies.pop("/embed").endswith("frame-ancestors *")
    assert all(policy.endswith("frame-ancestors 'none'") for policy in policies.values())
    assert robots.headers["content-type"].startswith("text/plain")
    rules = RobotFileParser()
    rules.parse(robots.text.splitlines())
    assert all(
        rules.can_fetch("*", address) for address in ("/", "/daily", "/privacy", "/guide", "/play", "/shared?code=a")
    )
    assert not any(
        rules.can_fetch("*", address) for address in ("/api/v1/players", "/admin", "/join?code=ABC", "/player?id=a")
    )
