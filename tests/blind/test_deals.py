import pytest

from klondike_engine.blind import deals
from klondike_engine.blind.deals import Grade, choose_daily_seed, find_winnable_seed, grade_deal
from klondike_engine.rules.presets import parse_rules
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import solve
from tests.samples import read_samples, seeded_game


@pytest.fixture(autouse=True)
def few_grading_games(monkeypatch):
    monkeypatch.setattr(deals, "_GRADING_GAMES", deals._AUDITION_GAMES)


@pytest.mark.parametrize("rules", ["draw3", "vegas-draw1", "traditional-same-suit", "westcliff"])
def test_a_winnable_seed_is_fresh_and_can_be_won(rules):
    seeds = {find_winnable_seed(parse_rules(rules), Budget(60)) for _ in range(2)}
    assert len(seeds) == 2
    for seed in seeds:
        game = seeded_game(rules, seed)
        assert game.play_all(solve(game.rules, game.position, Budget(60)).moves).is_won


@pytest.mark.parametrize("choose", [find_winnable_seed, choose_daily_seed])
def test_with_no_time_there_is_no_seed(choose):
    assert choose(parse_rules("draw3"), Budget(0)) is None


@pytest.mark.parametrize("rules", ["draw3", "draw1"])
def test_a_daily_can_be_won_blind(rules):
    game = seeded_game(rules, choose_daily_seed(parse_rules(rules), Budget(60)))
    assert grade_deal(game.rules, game.deck).win_rate > 0


def test_a_daily_is_still_winnable_when_blind_play_wins_nothing(monkeypatch):
    monkeypatch.setattr(deals, "play_blind", lambda rules, deck, **options: seeded_game("draw3", 0))
    game = seeded_game("draw3", choose_daily_seed(parse_rules("draw3"), Budget(0.3)))
    assert solve(game.rules, game.position, Budget(60)).verdict == "winnable"


def test_grades_run_from_deals_that_play_themselves_to_deals_that_cannot_be_won():
    rules, samples = parse_rules("draw3"), read_samples("deals/draw3")
    lost = next(sample for sample in samples if sample["verdict"] == "unwinnable")
    assert grade_deal(rules, tuple(lost["deck"].split())) == Grade("fiendish", 0.0)
    # Each pile rises from its top card, and the stock comes in order after them.
    by_rank = sorted(rules.layout.pack.cards, key=lambda card: rules.layout.pack.faces[card].rank)
    assert grade_deal(rules, (*reversed(by_rank[:28]), *by_rank[28:])) == Grade("easy", 1.0)
