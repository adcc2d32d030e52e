"""What is fitted to the blind player must be fitted to today's. test_graded.py checks the starter grades."""

import json
from itertools import islice
from random import Random

import pytest

from app.boards.ratings import HOUSE_RATINGS_FILE
from bench.remake import player_fingerprint
from klondike_engine.blind.judges import Candidate, Tuning
from klondike_engine.blind.networks import NETWORKS, read_fitted, read_weights, weights_path
from klondike_engine.blind.plan import Plan
from klondike_engine.training.judges import Choice, close_choices, loss_and_cost, network_hash, regression
from klondike_engine.training.train import RECIPES, STARTS


def test_the_calibration_the_reviews_version_and_the_house_ratings_are_todays():
    house = json.loads(HOUSE_RATINGS_FILE.read_bytes())
    stamps = {read_fitted("calibration")["player"], house["player"]}
    assert stamps == {player_fingerprint()}, "Run `python -m bench.remake`."


def test_the_judges_were_fitted_to_todays_network():
    assert read_fitted("judges")["network"] == network_hash(), "Run `python -m klondike_engine.training.train judges`."


@pytest.mark.parametrize("name", NETWORKS)
def test_every_network_was_trained_on_from_its_start(name):
    assert RECIPES[name].games
    assert read_weights(weights_path(name)).dump() != read_weights(STARTS / f"{name}.xz").dump()


def test_the_regression_finds_the_judge_that_is_right():
    random, choices = Random(0), []
    for _ in range(300):
        rivals = [Candidate(Plan(0, 0, 0.5, 0), random.uniform(0.4, 0.6)) for _ in range(3)]
        for rival in rivals:
            rival.chances, rival.eases = [random.uniform(0.4, 0.6)], [random.uniform(0.4, 0.6)]
        choices.append(Choice(rivals, [rival.chances[0] for rival in rivals]))
    assert regression(choices, 1) == pytest.approx([0, 0, 1, 0], abs=0.05)


def test_wider_margins_cost_more_and_lose_less():
    choices, weights = list(islice(close_choices(Random(0)), 6)), read_fitted("judges")["weights"]
    (narrow_loss, narrow_cost), (wide_loss, wide_cost) = (
        loss_and_cost(choices, Tuning([margin] * 5, weights)) for margin in (1e-9, 100)
    )
    assert narrow_loss > wide_loss == 0
    assert narrow_cost < wide_cost
