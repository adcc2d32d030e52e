"""Which language a page or a reply is in."""

import re

import httpx
import pytest

from app.languages import LANGUAGES
from app.server.pages import PAGES
from tests.browser.decks import arranged
from tests.callers import Guest, Visitor, ok, refused

pytestmark = pytest.mark.parametrize("backend", ["sqlite"], indirect=True)

DEAL = arranged("KH JS 8C AD KS 2C 9D", "AS 6C 2S")
REFUSALS = {
    "en": "The King of hearts cannot go on the Jack of spades",
    "de": "Der Herz-König passt nicht auf den Pik-Buben",
    "es": "El rey de corazones no puede ir sobre la jota de picas",
    "fr": "Le roi de cœur ne peut pas aller sur le valet de pique",
    "pt-BR": "O rei de copas não pode ir sobre o valete de espadas",
    "ja": "ハートのキングはスペードのジャックの上に置けません",
}


@pytest.mark.parametrize(
    ("accepted", "chosen", "code"),
    [
        ("", "", "en"),
        ("*", "", "en"),
        ("DE-at", "", "de"),
        ("pt-PT,pt;q=0.9", "", "pt-BR"),
        ("nl, fr;q=0.7, en;q=0.8", "", "en"),
        ("tlh, ja ; Q=0.1", "", "ja"),
        ("de;q=0, es;q=0.001", "", "es"),
        ("de;q=0", "", "en"),
        ("de;q=nan,;;,=,../fr,ja;q=1e9", "", "en"),
        ("x," * 2000 + "de", "", "en"),
        ("de", "fr", "fr"),
        ("de", "en", "en"),
        ("de", "<b>", "de"),
    ],
    ids=lambda text: text[:20],
)
def test_the_choice_comes_first_then_the_browsers_order(server, accepted, chosen, code):
    headers = {"Accept-Language": accepted, "Cookie": f"klondike_language={chosen}"}
    visitor = Visitor(server)
    page, problem = (visitor.get(address, headers=headers) for address in (f"{server.url}/", "/nowhere"))
    assert re.search(r'<html lang="([\w-]+)"', page.text)[1] == {"en": "en-GB"}.get(code, code)
    assert problem.json()["detail"] == LANGUAGES[code].catalogue.gettext("There is nothing at this address.")
    for reply in (page, problem):
        assert reply.headers["content-language"] == code
        assert {"Accept-Language", "Cookie"} <= set(reply.headers["vary"].split(", "))


def test_refusals_hints_and_rules_are_translated_and_codes_are_not(server):
    player, said = Guest(server), set()
    game = player.deal(deck=DEAL["deck"])
    for code, refusal in REFUSALS.items():
        player.headers["Accept-Language"] = code
        assert refused(player.submit(game, "KH-t2"), 422, "illegal_move")["detail"].startswith(refusal)
        said.add(ok(player.post(f"/games/{game['id']}/hints"))["reason"])
        said.add(ok(player.get("/rules/tables"))["help"][0])
        said.add(refused(player.post("/games", json={"winnable": "perhaps"}), 422, "invalid_request")["detail"])
    assert len(said) == 3 * len(REFUSALS)


def test_a_saved_language_answers_a_request_that_names_none(server):
    player = Guest(server)
    game = player.deal(deck=DEAL["deck"])
    ok(player.patch("/players/me", json={"language": "de"}))
    assert player.submit(game, "KH-t2").json()["detail"].startswith(REFUSALS["de"])
    assert ok(player.get("/rules"))["items"][0]["name"] == "3 Karten"
    player.headers["Accept-Language"] = "es"
    assert player.submit(game, "KH-t2").json()["detail"].startswith(REFUSALS["es"])


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_page_renders_and_a_script_keeps_its_language_whoever_asks(server, code):
    with httpx.Client(base_url=server.url, headers={"Accept-Language": code}, verify=False) as site:
        assert all(site.get(address).status_code < 400 for address in PAGES)
        script = re.search(r'type="module" src="([^"]+)"', site.get("/").text)[1]
        reply = site.get(script, headers={"Accept-Language": "fr"})
    assert LANGUAGES[code].catalogue.gettext("Cards cannot be put on the stock.") in reply.text
    assert "Cookie" not in reply.headers["vary"]


def test_the_server_keeps_a_visitors_language_in_a_lasting_cookie(server):
    visitor = Visitor(server)
    assert "Max-Age=34560000" in visitor.post("/languages/de-AT").headers["set-cookie"]
    refused(visitor.post("/languages/tlh"), 422, "invalid_request")
    assert visitor.get(f"{server.url}/guide").headers["content-language"] == "de"
