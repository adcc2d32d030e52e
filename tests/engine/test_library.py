import doctest
import json
import pickle
import re
import subprocess
import sys
from collections import Counter

import pytest

import klondike_engine
from examples.daily_bot import choose
from klondike_engine import BlindPlayer, EngineError, Game, IllegalMove, chance, evaluate, review, solve
from klondike_engine.blind.player import play_blind
from klondike_engine.formats.described import write_table
from klondike_engine.rules.presets import PRESETS
from tests.callers import Guest
from tests.samples import blunder, random_walk, read_input, seeded_game
from tests.servers import ROOT
from tests.tables import dealt, rule_sets


def test_the_manuals_examples_give_what_it_shows():
    manual = (ROOT / "docs/library.md").read_text(encoding="utf-8").replace("```", "")
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(manual, {}, "library.md", None, 0))
    assert (outcome.failed, outcome.attempted > 15) == (0, True)
    assert [name for name in klondike_engine.__all__ if f"`{name}" not in manual] == []


def test_importing_it_loads_nothing_of_the_server_and_nothing_slow():
    script = "import sys; from klondike_engine import *; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    unwanted = {"app", "fastapi", "pydantic", "sqlalchemy", "numpy", "babel", "pebble", "tqdm", "chardet"}
    assert "klondike_engine" in loaded and unwanted.isdisjoint(loaded)


def test_a_game_never_changes():
    game = Game.new(seed="picnic")
    before = game.view()
    game.view()["tableau"][0]["up"].clear()
    assert pickle.loads(pickle.dumps(game.play(" DRAW "))).moves == ["draw"]
    assert (game.view(), game.moves) == (before, [])


@pytest.mark.parametrize(
    ("move", "code"), [("recycle", "illegal_move"), ("jump", "unreadable_move"), (3, "unreadable_move")]
)
def test_any_bad_move_is_an_illegal_move(move, code):
    with pytest.raises(IllegalMove) as refusal:
        Game.new(seed=1).play(move)
    assert refusal.value.code == code


def test_a_bad_choice_is_refused():
    with pytest.raises(EngineError, match="no preset"):
        Game.new("spider")
    with pytest.raises(ValueError, match="not both"):
        Game.new(seed=1, deck=read_input("deck.txt"))
    with pytest.raises(ValueError, match="above 0"):
        solve(Game.new(), seconds=float("nan"))
    with pytest.raises(ValueError, match="at least one seed"):
        evaluate(choose, seeds=[])


@pytest.mark.parametrize("name", ["sheet.csv", "mid-game.json", "mid-game-record.txt"])
def test_a_written_game_is_solved_from_where_it_stands(name):
    game = Game.new(deck=read_input(name))
    for move in solve(game, seconds=30).moves:
        game = game.play(move)
    assert (game.is_won, game.legal_moves(), game.view()["status"]) == (True, [], "won")


@pytest.mark.parametrize("preset", ["draw3", "agnes", "tarot-evens"])
def test_the_example_policy_sees_and_plays_the_same_here_and_over_http(start_app, preset):
    guest = Guest(start_app())
    here, there = Game.new(preset, seed=4), guest.deal(rules=preset, seed=4)
    while (move := choose(there)) and there["version"] < 40:
        assert choose(here.view()) == move
        here, there = here.play(move), guest.play(there, move)
        assert here.view().items() <= there.items()
    assert there["version"] > 5


def test_a_view_is_plain_json_in_every_game():
    for preset in PRESETS:
        view = Game.new(preset, seed=1).play("draw").view()
        assert json.loads(json.dumps(view)) == view


def test_several_processes_count_as_one_does():
    alone = evaluate(choose, "draw1", seeds=range(20))
    assert evaluate(choose, "draw1", seeds=iter(range(20)), jobs=2) == alone
    assert 0 < alone.low < alone.won / alone.deals < alone.high < 1


def test_a_policy_that_gives_up_or_never_ends_loses():
    assert evaluate(lambda view: None, seeds=[1, 2]).lost == 2
    assert evaluate(lambda view: "undo" if view["waste"] else "draw", seeds=[1]).lost == 1


def recycles(view):
    return "recycle"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_policys_illegal_move_is_raised_with_its_seed(jobs):
    with pytest.raises(IllegalMove, match="waste is empty") as refusal:
        evaluate(recycles, seeds=["picnic"], jobs=jobs)
    assert "'picnic'" in refusal.value.__notes__[0]


def test_the_wins_are_given_in_the_order_of_the_seeds():
    odds = evaluate(choose, "draw1", seeds=range(20), jobs=2)
    assert odds.wins == [evaluate(choose, "draw1", seeds=[seed]).won == 1 for seed in range(20)]
    assert 0 < sum(odds.wins) == odds.won


def played_by(policy, game):
    while move := policy(game.view()):
        game = game.play(move)
    return game


@pytest.mark.parametrize("preset", ["draw3", "draw1", "traditional-shuffle", "agnes", "thoughtful"])
def test_the_blind_player_as_a_policy_plays_the_houses_game(preset):
    start = seeded_game(preset, 2)
    assert played_by(BlindPlayer(), Game.new(preset, seed=2)).moves == play_blind(start.rules, start.deck).log()


@pytest.mark.slow
def test_one_blind_player_plays_games_of_every_preset_at_once():
    player, games = BlindPlayer(2, seed=1), {preset: Game.new(preset, seed=1) for preset in PRESETS}
    while moves := {preset: move for preset, game in games.items() if (move := player(game.view()))}:
        games |= {preset: games[preset].play(move) for preset, move in moves.items()}
    assert all(game.is_won or game.view()["stuck"] or not game.legal_moves() for game in games.values())
    assert games["draw3"] == played_by(BlindPlayer(2, seed=1), Game.new("draw3", seed=1))
    assert games["draw3"] != played_by(BlindPlayer(2, seed=2), Game.new("draw3", seed=1))


def test_the_apis_view_serves_as_the_librarys_does(start_app):
    guest, player, twin = Guest(start_app()), BlindPlayer(2), BlindPlayer(2)
    here, there = Game.new(seed=4), guest.deal(seed=4)
    for _ in range(30):
        move = player(there)
        assert move == twin(here.view())
        here, there = here.play(move), guest.play(there, move)
    assert Game.sample(there, seed=1) == Game.sample(here.view(), seed=1)
    assert chance(there) == chance(here.view())


def test_a_sample_fits_the_view_and_keeps_its_unseen_cards_hidden():
    for seed, rules in enumerate(rule_sets(10)):
        for steps in 0, 5, 60:
            *_, game = map(Game, [start := dealt(rules, seed), *random_walk(start, steps, seed)])
            view = game.view()
            fresh = {"version": 0, "undos": 0, "legal_moves": [move for move in view["legal_moves"] if move != "undo"]}
            assert Game.sample(view, seed).view() == view | fresh
            assert Game.sample(view, seed) == Game.sample(view, seed)


def test_a_sample_deals_the_unseen_cards_evenly():
    view = Game.new(seed=1).view()
    tops = Counter(Game.sample(view, seed).play("draw").view()["waste"][-1] for seed in range(900))
    assert (len(tops), max(tops.values()) < 45) == (45, True)  # 20 each, on average


@pytest.mark.parametrize(
    "change",
    [{"waste": ["AS", "AS"]}, {"stock": []}, {"stock": ["XX"] + [None] * 23}, {"foundations": []}, {"pass": 0}],
    ids=str,
)
@pytest.mark.parametrize("use", [Game.sample, chance, BlindPlayer()])
def test_a_view_of_no_game_is_refused(use, change):
    with pytest.raises(ValueError):
        use(Game.new({"passes": 3}, seed=1).view() | change)


@pytest.mark.parametrize(
    "change",
    [{"reserves": [[]] * 30}, {"rules": "draw3"}, {"tableau": [{}]}, *({"pass": n} for n in (0, 10**30, "1", None))],
)
@pytest.mark.parametrize("use", [Game.sample, chance, BlindPlayer()])
def test_a_malformed_view_is_refused_though_any_pass_is_allowed(use, change):
    with pytest.raises(ValueError):
        use(Game.new(seed=1).view() | change)


def test_a_game_in_place_of_its_view_or_the_reverse_is_explained():
    game = Game.new(seed=1)
    for use in Game.sample, chance, BlindPlayer():
        with pytest.raises(ValueError, match=r"game\.view\(\)"):
            use(game)
    for use in solve, review:
        with pytest.raises(TypeError, match=r"Game\.sample"):
            use(game.view())


@pytest.mark.parametrize("preset", ["draw3", "agnes"])
def test_empty_reserves_that_the_game_lacks_are_no_part_of_its_position(preset):
    table = write_table(dealt(PRESETS[preset].rules, 1).play("draw"))
    game = Game.new(preset, deck=f"{table}\nReserve 30: -")
    assert game == Game.new(preset, deck=table)
    assert solve(game, 0.01).states


def test_a_review_is_the_coachs_and_its_chances_are_those_of_the_views():
    start, tempting, _ = blunder()
    game = Game(start).play(tempting)
    found = review(game, gave_up=False)
    assert [(mistake.number, mistake.move) for mistake in found.mistakes][-1] == (len(game.moves), tempting)
    assert len(found.chances) == len(game.moves) + 1
    assert found.chances[-1] == pytest.approx(chance(game.view()), abs=0.001)
    assert review(game).accuracy <= found.accuracy < 100


def test_games_are_equal_by_rules_deck_and_log():
    game = Game.new(seed=1).play("draw")
    same = Game.new(deck=game.record())
    others = [Game.new(seed=2).play("draw"), Game.new({"undo": False}, seed=1).play("draw"), game.play("undo"), "game"]
    assert (game == same, len({game, same})) == (True, 1)
    assert game not in [*others, game.play("undo").play("draw")]


def test_a_game_from_a_position_has_no_record():
    with pytest.raises(ValueError, match="no deal"):
        Game.new(deck=read_input("mid-game.json")).record()


def test_the_text_of_a_game_names_no_unseen_card():
    for preset in PRESETS:
        game = seeded_game(preset, 1).play("draw")
        named = set(re.findall(r"\w+", str(Game(game)))) & set(game.deck)
        assert named == set(filter(game.has_seen, game.deck))


def test_the_example_of_a_sampling_search_runs():
    command = [sys.executable, "-m", "examples.sampling_search", "2"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert printed.startswith("Of 2 deals the search won")
