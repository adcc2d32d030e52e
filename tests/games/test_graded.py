"""Dealing by grade."""

import asyncio
from typing import get_args
from unittest.mock import patch

import pytest
from sqlalchemy import select

from app.games import graded
from app.games.dealer import Dealer
from app.games.starter_seeds import KEPT_READY, starter_seeds
from app.games.tables import graded_deals
from klondike_engine.blind.deals import Label, grade_deal
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.seeds import shuffled
from tests.callers import Guest, peek, refused, secret_deal
from tests.in_process import ThreadSolver


def shelf_of(server, preset, grade):
    rows = select(graded_deals.c.seed, graded_deals.c.times_dealt).filter_by(preset=preset, grade=grade)
    return dict(peek(server, rows))


@pytest.mark.parametrize(("preset", "grade"), [("draw1", "easy"), ("draw1", "fiendish"), ("draw3", "hard")])
def test_the_starter_seeds_are_graded_as_todays_blind_player_would(preset, grade):
    """If this fails, the blind player has changed: run `python -m app.games.starter_seeds`."""
    rules = PRESETS[preset].rules
    assert grade_deal(rules, shuffled(rules.layout.pack.cards, starter_seeds(preset, grade)[0])).label == grade


def test_every_grade_is_dealt_with_no_search_even_when_the_supply_is_used_up(server):
    guest = Guest(server)
    with patch.object(ThreadSolver, "run", side_effect=AssertionError("a search")):
        for preset in ("draw1", "draw3"):
            for grade in get_args(Label):
                game = guest.deal(rules={"preset": preset, "scoring": "none"}, grade=grade, winnable=True)
                assert (game["origin"], game["seed"], game["rules"]["scoring"]) == ("winnable", None, "none")
                assert secret_deal(server, game)[1] in starter_seeds(preset, grade)
        other = Guest(server)
        seeds = [secret_deal(server, other.deal(grade="fiendish"))[1] for _ in range(KEPT_READY + 1)]
    assert len(set(seeds[:KEPT_READY])) == KEPT_READY and seeds[-1] in seeds[:-1]


def test_a_dealt_deal_is_replaced_and_then_the_search_rests(start_app, database_url):
    server = start_app(database_url)
    assert asyncio.run(server.database.read(graded.emptiest_shelf)) is None
    _, dealt = secret_deal(server, Guest(server).deal(rules="draw1", grade="easy"))
    while asyncio.run(server.database.read(graded.emptiest_shelf)):
        asyncio.run(server.parts[Dealer].refill())
    shelf = shelf_of(server, "draw1", "easy")
    assert dealt not in shelf and list(shelf.values()) == [0] * KEPT_READY


def test_other_rules_are_searched_for_and_then_kept(start_app):
    server = start_app()
    deal, seed = secret_deal(server, Guest(server).deal(rules="westcliff", grade="easy"))
    assert grade_deal(deal.rules, deal.deck).label == "easy"
    assert shelf_of(server, "westcliff", "easy") == {seed: 1}


def test_a_grade_goes_with_no_chosen_deal(server):
    guest = Guest(server)
    for body in ({"grade": "easy", "seed": "7"}, {"grade": "easy", "pysol": 1}, {"grade": "tricky"}):
        refused(guest.post("/games", json=body), 422, "invalid_request")
