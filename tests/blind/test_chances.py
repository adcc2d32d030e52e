from statistics import fmean

import pytest

from klondike_engine.blind.chances import QUICK, Forecast, is_calibrated
from klondike_engine.blind.player import play_blind
from klondike_engine.rules.presets import parse_rules
from tests.samples import random_walk, seeded_game
from tests.tables import dealt, rule_sets, table


def test_a_move_that_shows_nothing_has_the_chance_of_the_position_after_it():
    compared = 0
    for seed, rules in enumerate(rule_sets(6)):
        *_, game = random_walk(dealt(rules, seed), 40, seed)
        for move in sorted(set(game.legal_moves()) - {"undo"})[:3] if not rules.thoughtful else []:
            chance = Forecast(rules).chance(game.seen_position(), after=move)
            assert 0 <= chance <= 1
            if (after := game.play(move)).seen == game.seen:
                compared += 1
                assert chance == Forecast(rules).chance(after.seen_position())
    assert compared > 15


def test_the_chances_tell_wins_from_losses():
    chances = {True: [], False: []}
    for seed in range(60):
        start = seeded_game("draw3", seed)
        game = play_blind(start.rules, start.deck, strength=2)
        chances[game.is_won].append(Forecast(game.rules).chance(game.at_version(40).seen_position(), QUICK))
    assert fmean(chances[True]) > fmean(chances[False]) + 0.1


def test_a_line_has_no_gap_with_itself_since_both_are_tried_on_the_same_layouts():
    game = table("draw1", ["KS QS 9S | JS", "KH | QH", "KC QC | JC", "TS"])
    gap = Forecast(game.rules).gap(game.seen_position(), ["JS-t2"], ["JS-t2"], 0.04, 2)
    assert gap == (0, 0)


def test_only_the_rules_that_were_checked_are_not_rough():
    checked = ["draw1", "draw3", {"preset": "draw3", "scoring": "none", "timed": True, "undo": False}]
    assert all(is_calibrated(parse_rules(rules)) for rules in checked)
    assert not any(is_calibrated(parse_rules(rules)) for rules in ("vegas-draw3", "whitehead", {"take_back": False}))


@pytest.mark.parametrize(("pile", "chance"), [("KS QS", 1), ("KS 6S 7S QS JS TS 9S | 8S", 0)])
def test_a_sure_win_or_loss_has_a_sure_chance(pile, chance):
    game = table({"take_back": False}, [pile])
    assert Forecast(game.rules).chance(game.seen_position()) == chance
