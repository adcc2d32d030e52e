"""Dealing by grade."""

import asyncio
import json
from typing import get_args
from unittest.mock import patch

import pytest
from sqlalchemy import select

from app.games import graded
from app.games.dealer import Dealer
from app.games.starter_seeds import FILE, KEPT_READY, fingerprint, starter_seeds
from app.games.tables import graded_deals
from klondike_engine.blind.deals import Grade, Label, grade_deal
from klondike_engine.rules.presets import PRESETS
from klondike_engine.rules.seeds import shuffled
from tests.callers import Guest, ok, peek, refused, secret_deal
from tests.in_process import ThreadSolver


def shelf_of(server, preset, grade):
    rows = select(graded_deals.c.seed, graded_deals.c.times_dealt).filter_by(preset=preset, grade=grade)
    return dict(peek(server, rows))


@pytest.mark.parametrize("preset", ["draw1", "draw3"])
def test_every_starter_seed_was_graded_by_todays_blind_player(preset):
    """If this fails, the blind player has changed: run `python -m bench.remake`."""
    rules, stored = PRESETS[preset].rules, json.loads(FILE.read_text(encoding="utf-8"))[preset]
    win_rates = {"easy": (0.75, 1.01), "medium": (0.45, 0.75), "hard": (0.2, 0.45), "fiendish": (0, 0.2)}
    for grade, (least, too_high) in win_rates.items():
        assert len(stored[grade]) == KEPT_READY
        for seed, grading in stored[grade].items():
            win_rate, played = grading.split()
            assert least <= float(win_rate) < too_high and played == fingerprint(rules, seed), seed
    seed, grading = next(iter(stored["hard"].items()))
    assert grade_deal(rules, shuffled(rules.layout.pack.cards, seed)) == Grade("hard", float(grading.split()[0]))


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


def test_starter_and_dealt_seeds_are_replaced_and_only_a_new_one_sets_a_best(start_app, database_url, monkeypatch):
    monkeypatch.setattr(graded, "KEPT_READY", 1)
    server = start_app(database_url)
    assert asyncio.run(server.database.read(graded.emptiest_shelf)) is None

    def win_one():
        player = Guest(server)
        game = player.win(player.deal(rules="draw1", grade="easy"))
        [totals] = ok(player.get("/players/me/record"))["rule_sets"]
        assert totals["won"] == 1
        return game["seed"], [
            game["may_set_best"],
            *(totals[best] is not None for best in ("best_time_ms", "best_score")),
        ]

    starter, counts = win_one()
    assert starter in starter_seeds("draw1", "easy") and not any(counts)
    while asyncio.run(server.database.read(graded.emptiest_shelf)):
        asyncio.run(server.parts[Dealer].refill())
    [(fresh, times_dealt)] = shelf_of(server, "draw1", "easy").items()
    assert fresh not in starter_seeds("draw1", "easy") and times_dealt == 0
    assert [win_one(), win_one()] == [(fresh, [True] * 3), (fresh, [False] * 3)]


def test_other_rules_are_searched_for_and_then_kept(start_app):
    server = start_app()
    deal, seed = secret_deal(server, Guest(server).deal(rules="westcliff", grade="easy"))
    assert grade_deal(deal.rules, deal.deck).label == "easy"
    assert shelf_of(server, "westcliff", "easy") == {seed: 1}


def test_a_grade_goes_with_no_chosen_deal(server):
    guest = Guest(server)
    for body in ({"grade": "easy", "seed": "7"}, {"grade": "easy", "pysol": 1}, {"grade": "tricky"}):
        refused(guest.post("/games", json=body), 422, "invalid_request")
